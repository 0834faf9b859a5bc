sources:
  - name: raw
    tables:
      - name: segment_rows
        description: One row per segment of a file of copy number (0-based, half-open), with the file's own value.
        columns:
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
          - {name: n_markers, data_type: bigint}
          - {name: value, data_type: double}
          - {name: scale, data_type: varchar, description: What the header or the option says that the value is. NULL if neither does.}
          - {name: is_lifted, data_type: boolean}
