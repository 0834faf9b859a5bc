models:
  - name: gene_keys
    description: >-
      One row per ID or upper-cased name that HGNC knows, with the gene that has the most trusted
      claim to it. `gene_id` is NULL where several genes tie.

unit_tests:
  - name: gene_keys_go_to_the_most_trusted_claim
    model: gene_keys
    given:
      - input: ref('hgnc_aliases')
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
