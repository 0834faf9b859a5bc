models:
  - name: biomarkers
    description: >-
      One row per screened gene and feature of its cell lines, for every test of the gene's own
      features and for the other tests that hold. Screen quality is held fixed, and so is lineage
      unless the feature is one.
    data_tests:
      - grain: {arguments: {columns: [gene_id, rank]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: rank
        description: >-
          1 for the best. Supported features come first, and of those the earliest family that
          explains at least half as much as the strongest feature does.
      - name: family
        description: own, paralog, partner, lineage or genome-wide.
      - name: feature
        description: The feature's name.
      - name: kind
        description: mutation, expression, copy_number or lineage.
      - name: feature_gene_id
        description: The feature's gene; NULL for a lineage.
      - name: feature_symbol
        description: Its symbol.
      - name: effect_size
        description: >-
          The change in gene effect that goes with a mutation or lineage, or with one standard
          deviation of a measurement.
      - name: direction
        description: >-
          Whether lines with the feature, or more of it, are more dependent or less dependent.
      - name: correlation
        description: Pearson correlation of feature and gene effect, with nothing held fixed.
      - name: n_models
        description: Cell lines that have both.
      - name: n_with
        description: Those with the mutation or lineage; NULL for a measurement.
      - name: p_value
        description: >-
          Two-sided. Where it could matter, the larger of the t-test's and that of shuffled lines.
      - name: fdr
        description: Benjamini-Hochberg, over all genes' tests of this family and kind.
      - name: is_supported
        description: Whether the FDR is below 0.05 and the effect size at least 0.05.
