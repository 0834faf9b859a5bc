models:
  - name: panel_genes
    description: One row per gene panel and gene that is known to be on it.
    data_tests: [{grain: {arguments: {columns: [panel, gene_id]}}}]
    columns:
      - {name: panel, data_type: varchar, description: "The panel's name, as in `samples`."}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: source
        data_type: varchar
        description: >
          How the gene is known to be on the panel: from its `list`, from the `regions` of its BED
          file, or, for a panel without a file, from the `calls` of its samples.
      - name: covered_bases
        data_type: bigint
        description: The gene's coding bases that the BED file covers. NULL for other sources.
