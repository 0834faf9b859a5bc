sources:
  - name: raw
    tables:
      - name: related_labels
        description: >-
          One row per pair in the related_genes file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label_1, data_type: varchar}
          - {name: gene_label_2, data_type: varchar}
