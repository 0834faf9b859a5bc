models:
  - name: variant_frequencies
    description: >-
      One row per distinct variant among the kept calls: how many donors of the cohort carry it.
    columns:
      - name: chrom
        data_type: varchar
        description: '{{ doc("chrom") }}'
      - name: position
        data_type: integer
        description: First changed base, 1-based; for an insertion, the base before it.
      - name: ref
        data_type: varchar
        description: Reference allele; `-` for an insertion.
      - name: alt
        data_type: varchar
        description: Tumour allele; `-` for a deletion.
      - name: sector
        data_type: varchar
        description: '{{ doc("sector") }}'
      - name: n_samples
        data_type: integer
        description: The samples that carry the variant.
      - name: n_donors
        data_type: integer
        description: The donors that carry the variant.
      - name: frequency
        data_type: double
        description: The share of all the cohort's donors that carry the variant.
