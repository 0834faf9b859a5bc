models:
  - name: line_mutation_calls
    description: One row per row of a long mutations file, with its line and gene.
    columns:
      - {name: role, data_type: varchar}
      - {name: file, data_type: varchar}
      - {name: file_index, data_type: integer}
      - {name: model_id, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: is_hotspot, data_type: boolean}
      - {name: is_damaging, data_type: boolean}
      - {name: example, data_type: varchar}
      - {name: reason, data_type: varchar}

unit_tests:
  - name: a_change_is_silent_only_if_none_of_its_consequences_alters_the_protein
    model: line_mutation_calls
    given:
      - input: source('raw', 'line_mutations')
        rows:
          - {line_label: a, gene_label: MYC, consequence: splice_region_variant&synonymous_variant}
          - {line_label: b, gene_label: MYC, consequence: splice_donor_variant&synonymous_variant}
          - {line_label: c, gene_label: MYC, protein_change: p.Gly12Gly}
          - {line_label: d, gene_label: MYC, protein_change: p.G12D}
          - {line_label: e, gene_label: MYC, consequence: splice_site_variant, protein_change: p.T125T}
          - {line_label: f, gene_label: Unknown, id_label: "0", consequence: intergenic_variant}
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
