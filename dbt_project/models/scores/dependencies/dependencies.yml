models:
  - name: dependencies
    description: One row per screened gene, with how many cell lines depend on it.
    data_tests:
      - grain: {arguments: {columns: [gene_id]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: n_models
        data_type: bigint
        description: Cell lines with an effect in the primary dataset, less failed screens and copies.
      - name: n_dependent
        data_type: bigint
        description: >-
          Those whose effect is below their dependency_cutoff in scores.line_controls; NULL if none
          of them has one.
      - name: mean_effect
        data_type: double
        description: Mean effect; 0 is no effect and -1 is a typical common essential.
      - name: sd_effect
        data_type: double
        description: Standard deviation of the effects.
      - name: min_effect
        data_type: float
        description: Effect in the most dependent line.
      - name: median_effect
        data_type: float
        description: Median effect.
      - name: p90_effect
        data_type: float
        description: 90th percentile of the effects.
      - name: max_effect
        data_type: float
        description: Effect in the least dependent line.
      - name: dependency_class
        data_type: varchar
        description: '{{ doc("dependency_class") }}'
      - name: excess_spread
        data_type: double
        description: >-
          Its spread between lines, with screen quality taken out, over that of control genes as
          depleted as it is. 1 is noise.
      - name: class_reason
        data_type: varchar
        description: Why dependency_class is NULL; NULL when it is not.
