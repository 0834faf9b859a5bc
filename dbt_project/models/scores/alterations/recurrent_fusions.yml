models:
  - name: recurrent_fusions
    description: >
      One row per subtype and pair of genes that are fused, in either order, in two or more of its
      donors.
    columns:
      - name: subtype
        data_type: varchar
        description: The tumour subtype, or `all` for the whole cohort.
      - name: fusion
        data_type: varchar
        description: The two symbols in their commoner order, as in TMPRSS2::ERG.
      - name: symbol_5p
        data_type: varchar
        description: >
          The symbol that stands first in the fusion's name, which is usually the 5' gene's.
      - name: symbol_3p
        data_type: varchar
        description: The symbol that stands second in the fusion's name.
      - name: n_fused
        data_type: bigint
        description: The donors with the fusion.
      - name: n_tested
        data_type: bigint
        description: The donors who were tested for the fusion. NULL if that is not known.
      - name: fused_share
        data_type: double
        description: >
          The share of the tested donors who have the fusion. NULL if it is not known who was
          tested.
