models:
  - name: altered_drivers
    description: >
      One row per subtype and gene that is a driver there by any kind of alteration. `co_occurrence`
      and `survival` test these genes.
    data_tests: [{grain: {arguments: {columns: [subtype, gene_id]}}}]
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("cohort") }}'}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: evidence
        data_type: varchar
        description: Which of `mutations`, `copy number` and `fusions` make the gene a driver.
      - name: other_candidates
        data_type: varchar
        description: >
          Where the gene stands for a copy-number peak, the peak's genes that have nearly the same
          evidence. One of them may be the true target.
