models:
  - name: screen_gene_lists
    description: One row per listed control gene (as its own partner) or pair of related genes.
    columns:
      - {name: role, data_type: varchar}
      - {name: file, data_type: varchar}
      - {name: example, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: partner_id, data_type: varchar}
      - {name: reason, data_type: varchar}
