models:
  - name: group_curves
    description: One row per survival curve and time.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: endpoint, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: is_altered, data_type: boolean}
      - {name: n_donors, data_type: bigint}
      - {name: months, data_type: bigint}
      - {name: survival, data_type: double}
      - {name: n_at_risk, data_type: bigint}
