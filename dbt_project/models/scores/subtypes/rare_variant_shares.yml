models:
  - name: rare_variant_shares
    description: >-
      One row per sector with a call: how many of its variants are rare in the cohort.
    data_tests:
      - grain: {arguments: {columns: [sector]}}
    columns:
      - name: sector
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: n_donors
        data_type: bigint
        description: Donors in the samples file.
      - name: n_variants
        data_type: bigint
        description: Distinct variants in the sector, on all chromosomes.
      - name: private_share
        data_type: double
        description: The share of the sector's variants that only one donor carries.
      - name: rare_share
        data_type: double
        description: >
          The share of the sector's variants that under 1% of donors carry. NULL with 100 donors or
          fewer, where no variant can be so rare.
