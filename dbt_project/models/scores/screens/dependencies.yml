models:
  - name: dependencies
    description: One row per screened gene, with how many cell lines depend on it.
    data_tests:
      - grain: {arguments: {columns: [gene_id]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: n_models
        description: Cell lines with an effect in the primary dataset.
      - name: n_dependent
        description: Those whose effect is below -0.5.
      - name: mean_effect
        description: Mean effect; 0 is no effect and -1 is a typical common essential.
      - name: sd_effect
        description: Standard deviation of the effects.
      - name: min_effect
        description: Effect in the most dependent line.
      - name: median_effect
        description: Median effect.
      - name: p90_effect
        description: 90th percentile of the effects.
      - name: max_effect
        description: Effect in the least dependent line.
      - name: dependency_class
        description: >-
          common essential (two thirds of lines are dependent, and the 90th percentile is below
          -0.25), else selective (at least two lines and 0.5% of them are dependent) or not
          dependent.

  - name: lineage_dependencies
    description: >-
      One row per screened gene and lineage with at least five lines on each side, comparing the
      lineage with the lines of all other known lineages.
    data_tests:
      - grain: {arguments: {columns: [gene_id, lineage]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: lineage
        description: The lineage, as in core.models.
      - name: n_models
        description: Its lines with an effect.
      - name: n_dependent
        description: Those whose effect is below -0.5.
      - name: n_other_models
        description: Lines of other lineages with an effect.
      - name: n_other_dependent
        description: Those whose effect is below -0.5.
      - name: mean_effect
        description: Mean effect in the lineage.
      - name: other_mean_effect
        description: Mean effect in the other lineages.
      - name: effect_size
        description: >-
          Cohen's d, the mean difference over the pooled standard deviation. Negative when the
          lineage is more dependent.
      - name: p_value
        description: Two-sided Mann-Whitney test.
      - name: fdr
        description: Benjamini-Hochberg adjusted p-value, over the genes tested in this lineage.
      - name: mean_difference
        description: The lineage's mean effect minus that of the others.
      - name: is_selective
        description: >-
          Whether the lineage depends on the gene more than the rest do, with FDR below 0.05, a mean
          at least 0.1 lower, two dependent lines and a larger share of them.

  - name: codependencies
    description: One row per screened gene and each of its 25 strongest correlates, of either sign.
    data_tests:
      - grain: {arguments: {columns: [gene_id, rank]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: rank
        description: 1 for the strongest, by absolute correlation times the root of n_models - 1.
      - name: partner_id
        description: The correlated gene's ID.
      - name: partner_symbol
        description: Its symbol.
      - name: correlation
        description: Pearson correlation of the two genes' effects.
      - name: n_models
        description: Cell lines in which both have an effect.
      - name: p_value
        description: Two-sided, and not adjusted for picking the best of all genes.
      - name: is_same_arm
        description: >-
          Whether both lie on one chromosome arm, where cutting alone makes profiles correlate. NULL
          if either position is unknown.
