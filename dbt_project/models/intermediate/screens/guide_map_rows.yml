models:
  - name: guide_map_rows
    description: One row per row of the guide map, with its gene.
