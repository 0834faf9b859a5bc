models:
  - name: genes
    description: One row per gene that HGNC approves or that the screens section names.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    config:
      # It has rows without any screen.
      meta: {is_lookup: true}
    columns:
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: name, data_type: varchar, description: HGNC's approved name.}
      - {name: entrez_id, data_type: bigint, description: The NCBI (Entrez) gene ID.}
      - {name: ensembl_id, data_type: varchar, description: "The Ensembl gene ID, without a version. Open Targets uses it."}
      - {name: is_protein_coding, data_type: boolean, description: Whether it has a protein product; NULL outside HGNC.}
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: chrom_arm
        data_type: varchar
        description: The arm, such as `12p`, from HGNC's location or else from the gene's guides.
      - {name: in_hgnc, data_type: boolean, description: Whether the release's HGNC table holds the gene.}

unit_tests:
  - name: genes_take_in_screened_genes_and_guide_arms
    model: genes
    given:
      - input: ref('hgnc_genes')
        rows:
          - {gene_id: "HGNC:1", symbol: LOCATED, chrom: "1", chrom_arm: 1p}
          - {gene_id: "HGNC:2", symbol: UNLOCATED}
          - {gene_id: "HGNC:3", symbol: ELSEWHERE, chrom: "3"}
      - input: ref('screened_genes')
        rows:
          - {gene_id: "HGNC:1", symbol: LOCATED, in_hgnc: true}
          - {gene_id: "NCBIGene:9", symbol: LOC9, in_hgnc: false}
      - input: ref('guide_gene_arms')
        rows:
          - {gene_id: "HGNC:1", chrom_arm: 1q}
          - {gene_id: "HGNC:2", chrom_arm: Xq}
          - {gene_id: "HGNC:3", chrom_arm: 4q}
          - {gene_id: "NCBIGene:9", chrom_arm: 12p}
    expect:
      rows:
        - {symbol: LOCATED, chrom: "1", chrom_arm: 1p, in_hgnc: true}
        - {symbol: UNLOCATED, chrom: X, chrom_arm: Xq, in_hgnc: true}
        - {symbol: ELSEWHERE, chrom: "3", chrom_arm: null, in_hgnc: true}
        - {symbol: LOC9, chrom: "12", chrom_arm: 12p, in_hgnc: false}
