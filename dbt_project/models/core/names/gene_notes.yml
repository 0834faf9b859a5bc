models:
  - name: gene_notes
    description: >-
      One row per gene and filled column of each file of gene_notes. Notes are never features.
    data_tests:
      - grain: {arguments: {columns: [gene_id, position]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: source
        data_type: varchar
        description: The file's name, without its extension.
      - name: note
        data_type: varchar
        description: The column's header.
      - name: value
        data_type: varchar
        description: >-
          The cell as written. The values of a gene's several rows are joined by semicolons.
      - name: position
        data_type: bigint
        description: The column's place among all notes, from 1.

unit_tests:
  - name: notes_are_joined_per_gene_and_blanks_left_out
    model: gene_notes
    given:
      - input: ref('matched_notes')
        rows:
          - {gene_id: a, note: tier, place: 1, cell: '1'}
          - {gene_id: a, note: tier, place: 1, cell: '1 '}
          - {gene_id: a, note: tier, place: 1, cell: '2', reason: another row names the gene better}
          - {gene_id: a, note: drug, place: 2, cell: 'y'}
          - {gene_id: a, note: drug, place: 2, cell: x}
          - {gene_id: b, note: drug, place: 2, cell: NA}
    expect:
      rows:
        - {gene_id: a, note: tier, value: '1', position: 1}
        - {gene_id: a, note: drug, value: x; y, position: 2}
