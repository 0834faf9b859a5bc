models:
  - name: dependency_probabilities
    description: >-
      One row per screened gene and cell line with a dependency_cutoff in scores.line_controls.
    columns:
      - name: gene_id
        data_type: varchar
        description: '{{ doc("gene_id") }}'
      - name: model_id
        data_type: varchar
        description: '{{ doc("model_id") }}'
      - name: probability
        data_type: float
        description: >-
          The chance that the line needs the gene, judged by the line's own essential and
          nonessential genes. To three decimals.
