models:
  - name: screens_dropped
    # Where an intermediate model has a `reason`, rows that have one are left out and counted here.
    description: >-
      One row per role and reason for leaving rows out. A reason that ends in "(columns)" counts
      columns of a matrix.
    columns:
      - {name: role, data_type: varchar}
      - {name: reason, data_type: varchar}
      - {name: n_rows, data_type: bigint}
      - {name: example, data_type: varchar}
