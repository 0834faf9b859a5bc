unit_tests:
  - name: gene_keys_go_to_the_most_trusted_claim
    model: gene_keys
    given:
      - input: ref('gene_aliases')
        rows:
          - {alias: ONE, gene_id: "HGNC:1", kind: symbol, trust: 2}
          - {alias: One, gene_id: "HGNC:2", kind: alias, trust: 4}
          - {alias: OLD, gene_id: "HGNC:1", kind: previous_symbol, trust: 3}
          - {alias: OLD, gene_id: "HGNC:2", kind: previous_symbol, trust: 3}
          - {alias: OLD, gene_id: "HGNC:3", kind: alias, trust: 4}
          - {alias: "225", gene_id: "HGNC:1", kind: entrez_id, trust: 1}
          - {alias: "225", gene_id: "HGNC:2", kind: alias, trust: 4}
      - input: ref('hgnc_genes')
        rows:
          - {gene_id: "HGNC:1", symbol: ONE}
          - {gene_id: "HGNC:2", symbol: TWO}
    expect:
      rows:
        - {gene_key: "SYMBOL:ONE", trust: 2, gene_id: "HGNC:1", symbol: ONE}
        - {gene_key: "SYMBOL:OLD", trust: 3, gene_id: null, symbol: null}
        - {gene_key: "NCBIGene:225", trust: 1, gene_id: "HGNC:1", symbol: ONE}
        - {gene_key: "SYMBOL:225", trust: 4, gene_id: "HGNC:2", symbol: TWO}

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
