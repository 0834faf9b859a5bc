models:
  - name: driver_pairs
    description: One row per subtype and pair of drivers.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: other_gene_id, data_type: varchar}
      - {name: n_donors, data_type: bigint}
      - {name: n_altered, data_type: bigint}
      - {name: n_other_altered, data_type: bigint}
      - {name: n_both, data_type: bigint}
      - {name: expected_both, data_type: double}
      - {name: odds_ratio, data_type: double}
      - {name: p_value, data_type: double}
      - {name: fdr, data_type: double}
      - {name: direction, data_type: varchar}
      - {name: reason, data_type: varchar}
