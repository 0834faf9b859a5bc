models:
  - name: consistency_forests
    description: One row per consistency forest that could be trained.
    data_tests:
      - grain: {arguments: {columns: [comparison]}}
    columns:
      - name: comparison
        data_type: varchar
        description: guides (guide against guide), second_crispr or rnai (against primary).
      - name: auroc
        data_type: double
        description: >-
          How well it tells same-gene from mismatched pairs of genes it was not trained on.
      - name: n_genes
        data_type: integer
        description: Training genes, each with one same-gene and one mismatched pair.
      - name: leaf_size
        data_type: integer
        description: The fewest pairs in a leaf.
