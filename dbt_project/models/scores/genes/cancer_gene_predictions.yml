sources:
  - name: scores
    tables:
      - name: cancer_gene_predictions
        description: One row per model and protein-coding gene, with its out-of-fold probability.
        config:
          meta:
            written_by:
              - flows.fits.genes.run_paper
              - flows.fits.genes.run_full
              - flows.fits.genes.run_combined
              - flows.fits.genes.run_baselines
        data_tests: [{grain: {arguments: {columns: [model, gene_id]}}}]
        columns:
          - {name: model, data_type: varchar, description: '{{ doc("cancer_gene_model") }}'}
          - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
          - {name: fold, data_type: integer, description: '{{ doc("cancer_gene_fold") }}'}
          - {name: probability, data_type: double, description: The probability that it is a cancer gene.}
