models:
  - name: codependencies
    description: One row per screened gene and each of its 25 strongest correlates, of either sign.
    data_tests:
      - grain: {arguments: {columns: [gene_id, rank]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: rank
        data_type: integer
        description: 1 for the strongest, by absolute correlation times the root of n_models - 1.
      - name: partner_id
        data_type: varchar
        description: The correlated gene's ID.
      - name: partner_symbol
        data_type: varchar
        description: The correlated gene's symbol.
      - name: correlation
        data_type: double
        description: Pearson correlation of the two genes' effects.
      - name: n_models
        data_type: integer
        description: Cell lines in which both have an effect.
      - name: p_value
        data_type: double
        description: The two-sided p-value. It is not adjusted for picking the best of all genes.
      - name: is_same_arm
        data_type: boolean
        description: >-
          Whether both lie on one chromosome arm, where cutting alone makes profiles correlate. NULL
          if either position is unknown.

unit_tests:
  - name: one_arm_is_flagged_only_where_both_positions_are_known
    model: codependencies
    given:
      - input: ref('genes')
        rows:
          - {gene_id: a, chrom_arm: 12p}
          - {gene_id: b, chrom_arm: 12q}
          - {gene_id: c}
          - {gene_id: d}
      - input: ref('guide_gene_arms')
        rows: [{gene_id: c, chrom_arm: 12p}]
      - input: ref('gene_correlates')
        rows: [{gene_id: a, partner_id: b}, {gene_id: a, partner_id: c}, {gene_id: a, partner_id: d}]
    expect:
      rows:
        - {partner_id: b, is_same_arm: false}
        - {partner_id: c, is_same_arm: true}
        - {partner_id: d, is_same_arm: null}
