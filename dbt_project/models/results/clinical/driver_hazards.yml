models:
  - name: driver_hazards
    description: One row per subtype, endpoint and driver.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: endpoint, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: n_donors, data_type: bigint}
      - {name: n_group, data_type: bigint}
      - {name: n_events, data_type: bigint}
      - {name: n_group_events, data_type: bigint}
      - {name: hazard_ratio, data_type: double}
      - {name: hazard_ratio_low, data_type: double}
      - {name: hazard_ratio_high, data_type: double}
      - {name: is_age_adjusted, data_type: boolean}
      - {name: p_value, data_type: double}
      - {name: logrank_p_value, data_type: double}
      - {name: fdr, data_type: double}
      - {name: reason, data_type: varchar}
