models:
  - name: cancer_gene_rehearsals
    description: One row per protein-coding gene, with what the `combined` model learns from.
    columns:
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: log_odds, data_type: double, description: From the `full` model.}
      - name: rehearsals
        data_type: 'double[]'
        description: For each quarter of the genes, log-odds that owe nothing to its labels or to this gene's.
