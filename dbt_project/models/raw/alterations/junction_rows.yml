sources:
  - name: raw
    tables:
      - name: junction_rows
        description: One row per junction of a file of structural variants (1-based), with its ends in order.
        columns:
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: chrom1, data_type: varchar}
          - {name: position1, data_type: integer}
          - {name: strand1, data_type: varchar}
          - {name: chrom2, data_type: varchar}
          - {name: position2, data_type: integer}
          - {name: strand2, data_type: varchar}
          - {name: is_insertion, data_type: boolean}
