models:
  - name: gene_embeddings
    description: One row per network or collection of gene sets, and gene in it.
    columns:
      - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: source, data_type: varchar, description: The network or collection.}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: components, data_type: "float[]", description: Its leading singular components.}
