models:
  - name: confidence_scores
    description: One row per gene that can be scored.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: confidence, data_type: double}
      - {name: confidence_low, data_type: double}
      - {name: confidence_high, data_type: double}
      - {name: published_confidence, data_type: double}
      - {name: needs_caution, data_type: boolean}
      - {name: caution_reason, data_type: varchar}
