models:
  - name: arm_axis
    description: >-
      One row per chromosome arm, with its ends as places.
    columns:
      - {name: symbol, data_type: varchar}
      - {name: start_place, data_type: bigint}
      - {name: end_place, data_type: bigint}
