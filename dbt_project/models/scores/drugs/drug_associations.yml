models:
  - name: drug_associations
    description: >-
      One row per drug and gene, for the 25 genes whose effects follow the drug's response best and
      for its screened targets. Lineage and each line's general sensitivity to drugs are held fixed.
    data_tests: [{grain: {arguments: {columns: [drug, gene_id]}}}]
    columns:
      - name: drug
        data_type: varchar
        description: >-
          The drug's name, else its ID. Screens of one name are one drug.
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: rank
        data_type: integer
        description: >-
          The gene's place among all screened genes for this drug. 1 is the strongest evidence of a
          positive correlation.
      - name: correlation
        data_type: double
        description: >-
          The partial correlation. It is positive when the lines that need the gene are the ones
          that the drug kills.
      - name: n_models
        data_type: integer
        description: >-
          The cell lines that have both a response and an effect.
      - name: p_value
        data_type: double
        description: >
          The two-sided p-value. Where it could matter, it is the larger of the t-test's and that
          from shuffled lines.
      - name: fdr
        data_type: double
        description: >-
          The false discovery rate over all pairs of a drug and a gene. Listed targets get half of
          the weight. It is 1 for a negative correlation, which confirms nothing.
      - name: is_target
        data_type: boolean
        description: >-
          Whether the files list the gene as a target of the drug.
      - name: is_supported
        data_type: boolean
        description: >-
          Whether the correlation is positive and the FDR is below 0.05.
      - name: needs_caution
        data_type: boolean
        description: '{{ doc("needs_caution") }}'
