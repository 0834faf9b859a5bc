sources:
  - name: raw
    tables:
      - name: matrix_genes
        description: >-
          One row per gene of a gene-effect or omics matrix, with its values in the order of
          matrix_lines. A matrix whose labels do not show its orientation is here both ways round.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: lines_in_rows, data_type: boolean}
          - {name: gene_position, data_type: integer}
          - {name: gene_label, data_type: varchar}
          - {name: n_measured, data_type: integer}
          - {name: checksum, data_type: bigint}
          - {name: measurements, data_type: "float[]"}
