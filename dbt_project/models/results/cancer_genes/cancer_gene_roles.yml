models:
  - name: cancer_gene_roles
    description: One row per protein-coding gene, with its out-of-fold role leaning.
    columns:
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - name: oncogene_probability
        data_type: double
        description: The chance of being an oncogene rather than a suppressor.
