sources:
  - name: raw
    tables:
      - name: called_genes
        description: One row per gene of each set of genes in which some tumours of a table have a discrete call.
        columns:
          - {name: file_index, data_type: integer}
          - {name: gene_set, data_type: integer}
          - {name: gene_label, data_type: varchar}
