models:
  - name: own_selectivity
    description: One row per line of the read counts and gene that public lines have too.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: model_id, data_type: varchar}
      - {name: public_effect, data_type: float}
      - {name: public_median, data_type: float}
      - {name: public_share_stronger, data_type: float}
      - {name: library_bias, data_type: float}
      - {name: selectivity_z, data_type: float}
      - {name: is_selective, data_type: boolean}
      - {name: selectivity_note, data_type: varchar}
