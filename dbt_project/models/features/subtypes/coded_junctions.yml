models:
  - name: coded_junctions
    description: >-
      One row per structural variant whose two ends lie on autosomes.
    columns:
      - {name: sample_index, data_type: integer}
      - {name: kind, data_type: varchar}
      - {name: one_place, data_type: bigint}
      - {name: other_place, data_type: bigint}
