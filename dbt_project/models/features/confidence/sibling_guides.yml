models:
  - name: sibling_guides
    description: One row per pair of one gene's measured guides.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: guide_1, data_type: varchar}
      - {name: guide_2, data_type: varchar}
