models:
  - name: guide_gene_arms
    description: One row per gene whose guides all align to one chromosome arm.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: chrom_arm, data_type: varchar}
