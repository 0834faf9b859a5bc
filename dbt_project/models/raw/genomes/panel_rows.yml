sources:
  - name: raw
    tables:
      - name: panel_rows
        description: One row per gene or region (0-based, half-open) of a panel's file.
        columns:
          - {name: file, data_type: varchar}
          - {name: panel, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
