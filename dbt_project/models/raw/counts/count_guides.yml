sources:
  - name: raw
    tables:
      - name: count_guides
        description: One row per guide of a count table, with its reads in the order of count_samples.
        columns:
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: row_number, data_type: integer}
          - {name: guide, data_type: varchar}
          - {name: is_control, data_type: boolean}
          - {name: is_used, data_type: boolean}
          - {name: chrom, data_type: varchar}
          - {name: position, data_type: double}
          - {name: pool, data_type: varchar}
          - {name: counts, data_type: "float[]"}
