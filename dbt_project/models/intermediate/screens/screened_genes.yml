models:
  - name: screened_genes
    description: One row per gene that any file of the screens section measures or targets.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: symbol, data_type: varchar}
      - {name: entrez_id, data_type: bigint}
      - {name: ensembl_id, data_type: varchar}
      - {name: in_hgnc, data_type: boolean}
