sources:
  - name: raw
    tables:
      - name: ohnolog_rows
        description: One row per pair of ohnologs, or per gene of a plain list.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: stringency, data_type: varchar}
          - {name: gene_label_1, data_type: varchar}
          - {name: gene_label_2, data_type: varchar}
