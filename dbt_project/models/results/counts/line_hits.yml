models:
  - name: line_hits
    description: One row per gene and line of the read counts, over all its screens.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: model_id, data_type: varchar}
      - {name: effect, data_type: float}
      - {name: standard_error, data_type: float}
      - {name: score, data_type: float}
      - {name: fdr, data_type: double}
      - {name: is_hit, data_type: boolean}
      - {name: n_guides, data_type: integer}
      - {name: n_supporting_guides, data_type: integer}
      - {name: copy_number_shift, data_type: float}
