models:
  - name: own_profiles
    description: One row per gene of the read counts, with its effects along model_axis.
    columns:
      - {name: dataset, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: profile, data_type: "float[]"}
