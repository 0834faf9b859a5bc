models:
  - name: guide_map_rows
    description: One row per row of the guide map, with its gene.
    columns:
      - {name: role, data_type: varchar}
      - {name: file, data_type: varchar}
      - {name: guide, data_type: varchar}
      - {name: gene_label, data_type: varchar}
      - {name: alignment, data_type: varchar}
      - {name: n_alignments, data_type: integer}
      - {name: gene_id, data_type: varchar}
      - {name: total_alignments, data_type: integer}
      - {name: reason, data_type: varchar}
