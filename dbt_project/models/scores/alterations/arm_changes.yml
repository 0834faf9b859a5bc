models:
  - name: arm_changes
    description: One row per subtype and autosomal arm, with how often the arm is gained and lost.
    columns:
      - name: subtype
        data_type: varchar
        description: The tumour subtype, or `all` for the whole cohort.
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: arm
        data_type: varchar
        description: The chromosome and its short (p) or long (q) arm, such as 7p.
      - name: n_donors
        data_type: bigint
        description: The donors whose segments cover the arm.
      - name: n_gained
        data_type: bigint
        description: The donors with a sample in which the arm is gained.
      - name: n_lost
        data_type: bigint
        description: The donors with a sample in which the arm is lost.
      - name: gained_share
        data_type: double
        description: Of the donors whose segments cover the arm, the share in whom it is gained.
      - name: lost_share
        data_type: double
        description: Of the donors whose segments cover the arm, the share in whom it is lost.
