models:
  - name: genes
    description: One row per gene that HGNC approves or that the screens section names.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: name, description: HGNC's approved name.}
      - {name: entrez_id, description: The NCBI (Entrez) gene ID.}
      - {name: ensembl_id, description: "The Ensembl gene ID, without a version. Open Targets uses it."}
      - {name: is_protein_coding, description: Whether it has a protein product; NULL outside HGNC.}
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - name: chrom_arm
        description: The arm, such as `12p`, from HGNC's location or else from the gene's guides.
      - {name: in_hgnc, description: Whether the release's HGNC table holds the gene.}

  - name: gene_aliases
    description: >-
      One row per HGNC gene and name or ID by which it goes. One name may stand for several genes;
      the lowest `trust` decides, and a tie is never guessed.
    data_tests: [{grain: {arguments: {columns: [alias, gene_id]}}}]
    columns:
      - {name: alias, description: "The name or ID, as HGNC spells it."}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - name: kind
        description: "`hgnc_id`, `entrez_id`, `ensembl_id`, `symbol`, `previous_symbol` or `alias`."
      - name: trust
        description: 1 for an ID, 2 the approved symbol, 3 a previous symbol, 4 an alias.
