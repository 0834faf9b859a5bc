models:
  - name: co_occurrence
    description: >
      One row per subtype and pair of its 100 most often altered drivers. Each pair stands once, and
      each gene is altered in at least 5 donors.
    data_tests: [{grain: {arguments: {columns: [subtype, gene_id, other_gene_id]}}}]
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("cohort") }}'}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: other_gene_id
        data_type: varchar
        description: The ID of the second gene, which is the less often altered one.
      - name: other_symbol
        data_type: varchar
        description: The symbol of the second gene.
      - name: n_donors
        data_type: bigint
        description: The donors who were profiled for both genes.
      - name: n_altered
        data_type: bigint
        description: The donors, profiled for both genes, in whom the first gene is altered.
      - name: n_other_altered
        data_type: bigint
        description: The donors, profiled for both genes, in whom the second gene is altered.
      - name: n_both
        data_type: bigint
        description: The donors in whom both genes are altered.
      - name: expected_both
        data_type: double
        description: >
          The donors in whom chance would alter both genes, given each donor's subtype and burden.
      - name: odds_ratio
        data_type: double
        description: >
          The Mantel-Haenszel odds ratio among donors of like subtype and burden. Below 1, the genes
          exclude each other. NULL if the pair is untested or the ratio is infinite.
      - name: p_value
        data_type: double
        description: The two-sided p-value of an exact test, stratified by subtype and burden.
      - name: fdr
        data_type: double
        description: The false discovery rate over all tests of this table.
      - name: direction
        data_type: varchar
        description: >
          `exclusive` or `co-occurring` if the false discovery rate is below 0.05. Otherwise NULL.
      - name: reason
        data_type: varchar
        description: Why the pair was not tested. NULL if it was.
