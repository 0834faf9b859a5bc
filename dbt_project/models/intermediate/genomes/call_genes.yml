models:
  - name: call_genes
    description: One row per name of a gene in the mutations files, read by HGNC or else by the annotation.
    columns:
      - {name: gene_label, description: The name as the file has it.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: is_recognised, description: Whether either knows it.}
      - {name: chroms, description: Where the annotation has the gene.}

unit_tests:
  - name: hgnc_reads_a_name_before_the_annotation_does
    model: call_genes
    given:
      - input: source('raw', 'calls')
        rows: [{gene_label: OLD}, {gene_label: b (5)}, {gene_label: 2-Sep}, {gene_label: ELSE}]
      - input: ref('gene_keys')
        rows: [{gene_key: 'SYMBOL:OLD', gene_id: 'HGNC:2', symbol: NEW, trust: 3}]
      - input: ref('coding_parts')
        rows: [{gene_id: a, own_symbol: OLD}, {gene_id: b, own_symbol: B}]
    expect:
      rows:
        - {gene_label: OLD, gene_id: 'HGNC:2', is_recognised: true}
        - {gene_label: b (5), gene_id: b, is_recognised: true}
        - {gene_label: 2-Sep, gene_id: null, is_recognised: false}
        - {gene_label: ELSE, gene_id: 'SYMBOL:ELSE', is_recognised: false}

  - name: a_known_symbol_outranks_the_id_of_another_gene
    model: call_genes
    given:
      - input: source('raw', 'calls')
        rows: [{gene_label: A (2)}, {gene_label: GONE (2)}]
      - input: ref('gene_keys')
        rows:
          - {gene_key: 'SYMBOL:A', gene_id: 'HGNC:1', symbol: A, trust: 2}
          - {gene_key: 'NCBIGene:2', gene_id: 'HGNC:2', symbol: B, trust: 1}
      - input: ref('coding_parts')
        rows: [{gene_id: 'HGNC:1', symbol: A, own_symbol: A}]
    expect:
      rows:
        - {gene_label: A (2), gene_id: 'HGNC:1'}
        - {gene_label: GONE (2), gene_id: 'HGNC:2'}
