sources:
  - name: raw
    tables:
      - name: guide_lfcs
        description: >-
          One row per guide, with its log fold change in each replicate of matrix_lines.
        columns:
          - {name: guide, data_type: varchar}
          - {name: lfcs, data_type: "float[]"}
