models:
  - name: gene_set_enrichment
    description: >-
      One row per list of hits and gene set. A list is a line's hits, or one direction of a
      contrast. A list without hits has no rows.
    columns:
      - name: model_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('models'), field: model_id}}}]
        description: '{{ doc("model_id") }}'
      - name: condition
        data_type: varchar
        description: The contrast's arm; NULL for a line's own hits.
      - name: control
        data_type: varchar
        description: The contrast's control arm.
      - name: days
        data_type: double
        description: The contrast's day, if the sheet gives one.
      - name: direction
        data_type: varchar
        description: >-
          `needed` for a line's own hits, and `sensitises` or `protects` for a contrast's.
      - name: collection
        data_type: varchar
        description: The GMT file, as the manifest names it.
      - name: gene_set_id
        data_type: varchar
        description: The set's accession if the file gives one, else its name.
      - name: gene_set
        data_type: varchar
        description: The set's name.
      - name: n_genes
        data_type: integer
        description: The set's genes that were screened.
      - name: n_hits
        data_type: integer
        description: The set's genes that are hits.
      - name: expected_hits
        data_type: double
        description: >
          The number of the set's genes that a random list of screened genes, as long as the list of
          hits, would hold.
      - name: fold_enrichment
        data_type: double
        description: The set's hits, divided by the number expected by chance.
      - name: p_value
        data_type: double
        description: The chance of at least so many hits in the set, by the hypergeometric test.
      - name: fdr
        data_type: double
        description: Benjamini and Hochberg's false discovery rate, over the list's sets.
      - name: is_enriched
        data_type: boolean
        description: >
          Whether the false discovery rate is at most the setting `gene_sets.fdr`, 0.05 by default.
      - name: hit_symbols
        data_type: varchar
        description: The set's hits, strongest first; NULL if there is none.
