version: 2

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

  - name: a_change_is_silent_only_if_none_of_its_consequences_alters_the_protein
    model: line_mutation_calls
    given:
      - input: source('raw', 'line_mutations')
        rows:
          - {line_label: a, gene_label: MYC, consequence: splice_region_variant&synonymous_variant}
          - {line_label: b, gene_label: MYC, consequence: splice_donor_variant&synonymous_variant}
          - {line_label: c, gene_label: MYC, protein_change: p.Gly12Gly}
          - {line_label: d, gene_label: MYC, protein_change: p.G12D}
          - {line_label: e, gene_label: MYC, consequence: Splice_Site, protein_change: p.T125T}
          - {line_label: f, gene_label: Unknown, id_label: "0", consequence: IGR}
      - input: ref('screen_file_lines')
        format: sql
        rows: |
          select '' as role, 0 as file_index, '' as line_label, '' as model_id, '' as reason
      - input: ref('screen_gene_matches')
        rows: [{gene_label: MYC, gene_id: "HGNC:7553"}]
    expect:
      rows:
        - {example: a MYC, reason: silent change}
        - {example: b MYC, reason: null}
        - {example: c MYC, reason: silent change}
        - {example: d MYC, reason: null}
        - {example: e MYC, reason: null}
        - {example: f Unknown, reason: no gene named}

  - name: a_guide_is_the_median_of_the_replicates_that_have_a_value
    model: guide_profiles
    given:
      - input: source('raw', 'guide_lfcs')
        format: sql
        rows: |
          select unnest(['used', 'unused']) as guide, [1, 2, null, 4, 16]::float[] as lfcs
      - input: ref('matrix_layouts')
        format: sql
        rows: |
          select
              'guide_lfc' as dataset,
              [[], [3], [4], [1, 2], [3, 4], [5, 1, 2], [1, 3, 4], [1, 2, 4, 5]]::bigint[][] as positions
      - input: ref('guide_map_rows')
        rows: [{guide: used}, {guide: unused, reason: guide marked as unused}]
    expect:
      format: sql
      rows: |
        select 'used' as guide, [null, null, 4, 1.5, 4, 2, 2.5, 3]::float[] as lfc
