models:
  - name: lineage_dependencies
    description: >-
      One row per screened gene and lineage with at least five lines on each side, comparing the
      lineage with the lines of all other known lineages.
    data_tests:
      - grain: {arguments: {columns: [gene_id, lineage]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: lineage
        data_type: varchar
        description: The lineage, as in core.models.
      - name: n_models
        data_type: integer
        description: The lineage's lines that have an effect.
      - name: n_dependent
        data_type: integer
        description: >
          The lineage's lines that need the gene, which means that their effect is below their
          `dependency_cutoff`.
      - name: n_other_models
        data_type: integer
        description: Lines of other lineages with an effect.
      - name: n_other_dependent
        data_type: integer
        description: The lines of other lineages that need the gene.
      - name: mean_effect
        data_type: double
        description: Mean effect in the lineage.
      - name: other_mean_effect
        data_type: double
        description: Mean effect in the other lineages.
      - name: effect_size
        data_type: double
        description: >-
          Cohen's d, the mean difference over the pooled standard deviation. Negative when the
          lineage is more dependent.
      - name: p_value
        data_type: double
        description: The p-value of a two-sided Mann-Whitney test.
      - name: fdr
        data_type: double
        description: Benjamini-Hochberg adjusted p-value, over the genes tested in this lineage.
      - name: mean_difference
        data_type: double
        description: The lineage's mean effect minus that of the others.
      - name: is_selective
        data_type: boolean
        description: >-
          Whether the lineage depends on the gene more than the rest do, with FDR below 0.05, a mean
          at least 0.1 lower, two dependent lines and a larger share of them.
