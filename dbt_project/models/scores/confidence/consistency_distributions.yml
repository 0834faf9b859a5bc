models:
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
