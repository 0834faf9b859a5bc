sources:
  - name: raw
    tables:
      - name: interactions
        description: >-
          One row per row of a network file; of BioGRID's, the physical ones between human genes.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: network, data_type: varchar}
          - {name: gene_label_1, data_type: varchar}
          - {name: gene_label_2, data_type: varchar}
