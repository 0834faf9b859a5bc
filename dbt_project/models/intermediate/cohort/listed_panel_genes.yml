models:
  - name: listed_panel_genes
    description: One row per panel and gene that its file lists or covers. `core.panel_genes` describes the columns.
