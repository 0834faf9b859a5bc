sources:
  - name: raw
    tables:
      - name: paralog_rows
        description: One row per pair in the paralogs file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label_1, data_type: varchar}
          - {name: gene_label_2, data_type: varchar}
          - {name: identity, data_type: double}
