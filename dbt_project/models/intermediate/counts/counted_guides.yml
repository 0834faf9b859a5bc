models:
  - name: counted_guides
    description: >-
      One row per guide of a count table, with its gene or the reason to leave it out. A control
      guide has neither.
    data_tests:
      - grain: {arguments: {columns: [file_index, guide]}}
    columns:
      - {name: file, data_type: varchar}
      - {name: file_index, data_type: integer}
      - {name: row_number, data_type: integer}
      - {name: guide, data_type: varchar}
      - {name: chrom, data_type: varchar}
      - {name: position, data_type: double}
      - {name: pool, data_type: varchar}
      - {name: counts, data_type: "float[]"}
      - {name: gene_label, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: reason, data_type: varchar}

unit_tests:
  - name: a_guide_is_judged_by_its_genes_and_not_by_their_spelling
    model: counted_guides
    given:
      - input: source('raw', 'count_guides')
        rows:
          - {file_index: 0, guide: renamed, is_control: false}
          - {file_index: 0, guide: double, is_control: false}
          - {file_index: 0, guide: unused, is_control: false, is_used: false}
          - {file_index: 0, guide: lost, is_control: false}
          - {file_index: 0, guide: control, is_control: true, is_used: false}
      - input: source('raw', 'count_guide_genes')
        rows:
          - {file_index: 0, guide: renamed, gene_label: NEW}
          - {file_index: 0, guide: renamed, gene_label: OLD}
          - {file_index: 0, guide: double, gene_label: NEW}
          - {file_index: 0, guide: double, gene_label: OTHER}
          - {file_index: 0, guide: unused, gene_label: OTHER}
      - input: ref('screen_gene_matches')
        rows:
          - {gene_label: NEW, gene_id: "HGNC:1", trust: 2}
          - {gene_label: OLD, gene_id: "HGNC:1", trust: 3}
          - {gene_label: OTHER, gene_id: "HGNC:2", trust: 2}
    expect:
      rows:
        - {guide: renamed, reason: null}
        - {guide: double, reason: guide of several genes}
        - {guide: unused, reason: guide marked as unused}
        - {guide: lost, reason: no gene named}
        - {guide: control, reason: null}
