models:
  - name: gene_contrasts
    description: One row per gene, line, arm and day of the read counts.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: model_id, data_type: varchar}
      - {name: condition, data_type: varchar}
      - {name: control, data_type: varchar}
      - {name: days, data_type: double}
      - {name: difference, data_type: float}
      - {name: z, data_type: float}
      - {name: fdr, data_type: double}
      - {name: is_hit, data_type: boolean}
      - {name: n_guides, data_type: integer}
      - {name: n_supporting_guides, data_type: integer}
      - {name: control_lfc, data_type: float}
