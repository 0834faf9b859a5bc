sources:
  - name: raw
    tables:
      - name: gene_set_rows
        description: One row per gene of each line of the files in `gene_sets`.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: pathway, data_type: varchar}
          - {name: accession, data_type: varchar}
          - {name: gene_label, data_type: varchar}
