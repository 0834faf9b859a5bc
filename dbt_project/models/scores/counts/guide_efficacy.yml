models:
  - name: guide_efficacy
    description: One row per measured guide of the read counts.
    data_tests:
      - grain: {arguments: {columns: [guide]}}
    columns:
      - name: library
        data_type: varchar
        description: The first count table that holds this set of guides.
      - name: guide
        data_type: varchar
        description: The guide's name; joins to core.guide_effects.
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: efficacy
        data_type: float
        description: >-
          The share of its gene's effect that the guide shows, over all screens of the library. Near
          1 by default where the gene has no effect.
