sources:
  - name: raw
    tables:
      - name: gene_call_rows
        description: One row per gene and tumour that a table of discrete calls has as amplified or deleted.
        columns:
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: kind, data_type: varchar}
