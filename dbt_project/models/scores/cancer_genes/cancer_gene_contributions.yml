models:
  - name: cancer_gene_contributions
    description: One row per gene and leading reason for its `probability`. A gene's contributions and its `baseline` add up to the log-odds.
    data_tests: [{grain: {arguments: {columns: [gene_id, rank]}}}]
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: rank
        data_type: integer
        description: 1 for the largest contribution either way. The last row sums all other features.
      - {name: feature, data_type: varchar, description: '{{ doc("cancer_gene_feature") }}'}
      - {name: feature_group, data_type: varchar, description: '{{ doc("cancer_gene_feature_group") }}'}
      - name: contribution
        data_type: double
        description: >
          What the feature adds to the gene's log-odds. It is the TreeSHAP value plus the linear
          term.
      - name: value
        data_type: double
        description: "The gene's value, for a feature that is one number."
      - name: detail
        data_type: varchar
        description: "The gene's category, or the partner, pathway, term or family that counts most in its favour."
      - name: baseline
        data_type: double
        description: "The log-odds before any feature, the same in all rows of a gene."
