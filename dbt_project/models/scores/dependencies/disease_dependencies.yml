models:
  - name: disease_dependencies
    description: >-
      One row per screened gene and disease with at least five lines on each side, comparing the
      disease with the lines of all other known diseases.
    data_tests:
      - grain: {arguments: {columns: [gene_id, disease]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: disease
        data_type: varchar
        description: The disease, as in core.models.
      - name: n_models
        data_type: integer
        description: The disease's lines that have an effect.
      - name: n_dependent
        data_type: integer
        description: >
          The disease's lines that need the gene, which means that their effect is below their
          `dependency_cutoff`.
      - name: n_other_models
        data_type: integer
        description: Lines of other diseases with an effect.
      - name: n_other_dependent
        data_type: integer
        description: The lines of other diseases that need the gene.
      - name: mean_effect
        data_type: double
        description: Mean effect in the disease.
      - name: other_mean_effect
        data_type: double
        description: Mean effect in the other diseases.
      - name: effect_size
        data_type: double
        description: >-
          Cohen's d, the mean difference over the pooled standard deviation. Negative when the
          disease is more dependent.
      - name: p_value
        data_type: double
        description: The p-value of a two-sided Mann-Whitney test.
      - name: fdr
        data_type: double
        description: Benjamini-Hochberg adjusted p-value, over the genes tested in this disease.
      - name: mean_difference
        data_type: double
        description: The disease's mean effect minus that of the others.
      - name: is_selective
        data_type: boolean
        description: >-
          Whether the disease depends on the gene more than the rest do, with FDR below 0.05, a mean
          at least 0.1 lower, two dependent lines and a larger share of them.
