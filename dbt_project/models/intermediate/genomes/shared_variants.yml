models:
  - name: shared_variants
    description: One row per hash of a variant that several samples carry, silent or not.
    columns:
      - {name: variant, data_type: ubigint, description: The macro variant_hash.}
      - {name: n_carriers, data_type: bigint, description: The samples that carry it.}
