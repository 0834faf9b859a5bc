models:
  - name: matrix_gene_matches
    description: One row per gene row or column of each matrix, read the right way round.

unit_tests:
  - name: a_matrix_is_read_with_its_genes_on_the_side_that_hgnc_knows
    model: matrix_gene_matches
    given:
      - input: source('raw', 'matrix_genes')
        format: sql
        rows: |
          select
              'screens.rnai' as role, 'a.csv' as file, 0 as file_index, lines_in_rows,
              gene_position, gene_label, 2 as n_measured, checksum, [0.5] as measurements
          from (values
              (true, 0, 'KRAS', 1), (true, 1, 'KRAS2', 2), (true, 2, 'NEW', 3), (true, 3, 'NEW', 4),
              (false, 0, '1', 5), (false, 1, '2', 6)
          ) as genes (lines_in_rows, gene_position, gene_label, checksum)
      - input: ref('screen_gene_matches')
        rows:
          - {gene_label: KRAS, gene_id: "HGNC:6407", trust: 2, in_hgnc: true}
          - {gene_label: KRAS2, gene_id: "HGNC:6407", trust: 3, in_hgnc: true}
          - {gene_label: NEW, gene_id: "SYMBOL:NEW", trust: 5, in_hgnc: false}
          - {gene_label: "1", gene_id: "HGNC:5", trust: 1, in_hgnc: true}
          - {gene_label: "2", gene_id: "HGNC:7", trust: 1, in_hgnc: true}
    expect:
      rows:
        - {gene_label: KRAS, reason: null}
        - {gene_label: KRAS2, reason: gene also held under a more trusted name}
        - {gene_label: NEW, reason: gene held twice with different values}
        - {gene_label: NEW, reason: gene held twice with different values}
