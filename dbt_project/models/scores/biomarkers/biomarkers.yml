models:
  - name: biomarkers
    description: >
      One row per screened gene and feature of its cell lines. It has every test of the gene's own
      features, and the other tests that are supported. Screen quality is held fixed, and so is
      lineage unless the feature is a lineage or a disease.
    data_tests:
      - grain: {arguments: {columns: [gene_id, rank]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: rank
        data_type: integer
        description: >-
          1 for the best. Supported features come first, and of those the earliest family that
          explains at least half as much as the strongest feature does. A lineage or disease that
          needs the gene less comes last of the supported ones.
      - name: family
        data_type: varchar
        description: own, paralog, partner, lineage (which holds diseases too) or genome-wide.
      - name: feature
        data_type: varchar
        description: The feature's name.
      - name: kind
        data_type: varchar
        description: mutation, expression, copy_number, lineage or disease.
      - name: feature_gene_id
        data_type: varchar
        description: The feature's gene; NULL for a lineage or disease.
      - name: feature_symbol
        data_type: varchar
        description: The symbol of the feature's gene.
      - name: effect_size
        data_type: double
        description: >-
          The change in gene effect that goes with a mutation, lineage or disease, or with one
          standard deviation of a measurement.
      - name: direction
        data_type: varchar
        description: >-
          Whether lines with the feature, or more of it, are more dependent or less dependent.
      - name: correlation
        data_type: double
        description: Pearson correlation of feature and gene effect, with nothing held fixed.
      - name: n_models
        data_type: integer
        description: The cell lines that have both the feature's value and a gene effect.
      - name: n_with
        data_type: integer
        description: >
          The tested lines that have the mutation, lineage or disease. NULL for expression and copy
          number.
      - name: p_value
        data_type: double
        description: >
          The two-sided p-value. Where it could matter, it is the larger of the t-test's and that
          from shuffled lines.
      - name: fdr
        data_type: double
        description: >
          The false discovery rate (Benjamini-Hochberg), over all genes' tests of this family and
          kind.
      - name: is_supported
        data_type: boolean
        description: Whether the FDR is below 0.05 and the effect size at least 0.05.
