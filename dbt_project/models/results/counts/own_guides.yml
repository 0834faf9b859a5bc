models:
  - name: own_guides
    description: >-
      One row per guide of the read counts, with its log fold changes along model_axis.
    columns:
      - {name: dataset, data_type: varchar}
      - {name: library, data_type: varchar}
      - {name: guide, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: efficacy, data_type: float}
      - {name: profile, data_type: "float[]"}
