sources:
  - name: scores
    tables:
      - name: confidence_weights
        description: One row per term of the confidence regression, beside its published weight.
        data_tests:
          - grain: {arguments: {columns: [feature]}}
        columns:
          - name: feature
            data_type: varchar
            description: intercept, or one of the nine features.
          - name: weight
            data_type: double
            description: Weight of the standardised feature; NULL when no gene has it.
          - name: weight_low
            data_type: double
            description: Lower end of its 90% interval over resampled labels and redrawn priors.
          - name: weight_high
            data_type: double
            description: Upper end of that interval.
          - name: published_weight
            data_type: double
            description: DepMap's weight, on which the prior is centred.
          - name: n_genes_measured
            data_type: integer
            description: Genes that have the feature.
          - name: fill_value
            data_type: double
            description: Their median, which stands in for the other genes.
          - name: mean
            data_type: double
            description: Mean of the feature after filling.
          - name: sd
            data_type: double
            description: >-
              Its standard deviation after filling; NULL if constant, when it contributes 0.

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

      - name: consistency_distributions
        description: One row per forest, kind of training pair and bin of out-of-fold agreement.
        data_tests:
          - grain: {arguments: {columns: [comparison, is_same_gene, bin_start]}}
        columns:
          - name: comparison
            data_type: varchar
            description: guides (guide against guide), second_crispr or rnai (against primary).
          - name: is_same_gene
            data_type: boolean
            description: True for same-gene pairs, false for mismatched ones.
          - name: bin_start
            data_type: double
            description: The bin's lowest agreement.
          - name: bin_end
            data_type: double
            description: The agreement at which the next bin starts.
          - name: n_pairs
            data_type: integer
            description: Pairs in the bin.
