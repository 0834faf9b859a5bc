models:
  - name: scope_genes
    description: >
      One row per scope of `sample_scopes` and gene that its samples were, or may have been, tested
      in. Every count of profiled donors rests on it.
    data_tests: [{grain: {arguments: {columns: [scope_id, gene_id]}}}]
    columns:
      - {name: scope_id, data_type: integer, description: "The scope, as in `sample_scopes`."}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - name: for_mutations
        data_type: boolean
        description: Whether the gene was sequenced.
      - name: for_copy_number
        data_type: boolean
        description: >
          Whether the gene has a discrete call or, in a sample without such calls, lies within the
          reach of the segments.
      - name: for_fusions
        data_type: boolean
        description: >
          Whether the gene was tested for fusions. NULL if a table of fusions neither names the
          sample nor says who was tested.
