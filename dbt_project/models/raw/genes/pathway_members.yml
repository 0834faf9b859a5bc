sources:
  - name: raw
    tables:
      - name: pathway_members
        description: One row per gene of each line of a GMT file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: pathway, data_type: varchar}
          - {name: accession, data_type: varchar}
          - {name: gene_label, data_type: varchar}
