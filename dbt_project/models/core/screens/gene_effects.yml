models:
  - name: gene_effects
    description: One row per measured dataset, gene and cell line.
    columns:
      - name: dataset
        data_type: varchar
        description: primary, second_crispr or rnai; own for read counts beside gene_effect.
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: model_id, data_type: varchar, description: '{{ doc("model_id") }}'}
      - name: effect
        data_type: float
        description: >-
          Effect of losing the gene, with nonessentials at 0 and essentials at -1 (see
          core.matrix_scales). The median, where a line has several screens.
