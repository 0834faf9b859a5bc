models:
  - name: related_genes
    description: One row per gene and partner in the related_genes file, in both directions.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: partner_id, data_type: varchar}
