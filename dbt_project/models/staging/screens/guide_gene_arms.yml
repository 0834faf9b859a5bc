models:
  - name: guide_gene_arms
    description: One row per gene whose guides all align to one chromosome arm.
