models:
  - name: paralogs
    description: >-
      One row per gene and paralog in screens.paralogs, so each pair stands both ways round.
    data_tests:
      - grain: {arguments: {columns: [gene_id, paralog_id]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: paralog_id
        data_type: varchar
        description: The paralog's gene ID.
      - name: paralog_symbol
        data_type: varchar
        description: The paralog's symbol.
      - name: identity
        data_type: double
        description: >-
          Sequence identity in percent, the highest that the file gives; NULL if it gives none.
