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
