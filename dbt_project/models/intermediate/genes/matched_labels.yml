models:
  - name: matched_labels
    description: One row per row of a labels file, with its gene or the reason to drop it.

unit_tests:
  - name: gene_labels_resolve_by_id_before_symbol
    model: matched_labels
    given:
      - input: ref('gene_keys')
        rows:
          - {gene_key: "NCBIGene:7", trust: 1, gene_id: "HGNC:1"}
          - {gene_key: "ENSEMBL:ENSG1", trust: 1, gene_id: null}
          - {gene_key: "SYMBOL:TWO", trust: 2, gene_id: "HGNC:2"}
          - {gene_key: "SYMBOL:OLD", trust: 3, gene_id: null}
      - input: source('raw', 'label_rows')
        rows:
          - {gene_label: TWO (7)}
          - {gene_label: TWO (ENSG1)}
          - {gene_label: ENSG1}
          - {gene_label: 1-Mar (7)}
          - {gene_label: OLD}
          - {gene_label: NEW}
    expect:
      rows:
        - {gene_label: TWO (7), gene_id: "HGNC:1", reason: null}
        - {gene_label: TWO (ENSG1), gene_id: "HGNC:2", reason: null}
        - {gene_label: ENSG1, gene_id: null, reason: ID of several genes}
        - {gene_label: 1-Mar (7), gene_id: "HGNC:1", reason: null}
        - {gene_label: OLD, gene_id: null, reason: previous symbol of several genes}
        - {gene_label: NEW, gene_id: null, reason: gene not in HGNC}
