models:
  - name: variant_frequencies
    description: >-
      One row per distinct variant among the kept calls: how many donors of the cohort carry it.
    columns:
      - name: chrom
        description: '{{ doc("chrom") }}'
      - name: position
        description: First changed base, 1-based; for an insertion, the base before it.
      - name: ref
        description: Reference allele; `-` for an insertion.
      - name: alt
        description: Tumour allele; `-` for a deletion.
      - name: sector
        description: '{{ doc("sector") }}'
      - name: n_samples
        description: Samples that carry it.
      - name: n_donors
        description: Donors that carry it.
      - name: frequency
        description: Those donors as a share of all donors in the samples file.

  - name: rare_variant_shares
    description: >-
      One row per sector with a call: how many of its variants are rare in the cohort.
    data_tests:
      - grain: {arguments: {columns: [sector]}}
    columns:
      - name: sector
        description: '{{ doc("study_sector") }}'
      - name: n_donors
        description: Donors in the samples file.
      - name: n_variants
        description: Distinct variants in the sector, on all chromosomes.
      - name: private_share
        description: The share of them that one donor alone carries.
      - name: rare_share
        description: >-
          The share that under 1% of donors carry; NULL with 100 donors or fewer, where none can be.
