models:
  - name: altered_genes
    description: >
      One row per subtype and gene that is mutated, amplified, deleted or fused in one of its
      donors.
    data_tests: [{grain: {arguments: {columns: [subtype, gene_id]}}}]
    columns:
      - name: subtype
        data_type: varchar
        description: The tumour subtype, or `all` for the whole cohort.
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: n_profiled
        data_type: bigint
        description: The donors who were tested for at least one kind of alteration of the gene.
      - name: n_altered
        data_type: bigint
        description: >
          The donors with any alteration of the gene. A fusion's partner can be seen in donors whose
          panel lacks it, so this can exceed `n_profiled`.
      - name: n_mutated
        data_type: bigint
        description: The donors in whom the gene is mutated. NULL if no donor was tested for that.
      - name: n_amplified
        data_type: bigint
        description: The donors in whom the gene is amplified. NULL if no donor was tested for that.
      - name: n_deleted
        data_type: bigint
        description: The donors in whom the gene is deleted. NULL if no donor was tested for that.
      - name: n_fused
        data_type: bigint
        description: The donors in whom the gene is fused. NULL if no donor was tested for that.
      - name: altered_share
        data_type: double
        description: >
          The share of the profiled donors in whom the gene is altered, and never less than the
          share of one kind of alteration. Where it cannot be told, it is NULL and `reason` says why.
      - name: mutated_share
        data_type: double
        description: Of the donors tested for mutations, the share in whom the gene is mutated.
      - name: amplified_share
        data_type: double
        description: Of the donors tested for copy number, the share in whom the gene is amplified.
      - name: deleted_share
        data_type: double
        description: Of the donors tested for copy number, the share in whom the gene is deleted.
      - name: fused_share
        data_type: double
        description: >
          Of the donors tested for fusions, the share in whom the gene is fused. NULL if a file does
          not say who was tested.
      - name: n_mutation_tested
        data_type: bigint
        description: The donors who were tested for mutations of the gene.
      - name: n_copy_number_tested
        data_type: bigint
        description: The donors who were tested for the gene's copy number.
      - name: n_fusion_tested
        data_type: bigint
        description: >
          The donors who were tested for fusions of the gene. NULL if a file does not say who was
          tested.
      - name: reason
        data_type: varchar
        description: Why there is no `altered_share`.
      - name: rank
        data_type: bigint
        description: >
          The gene's place in the subtype by `n_altered`. Neighbours of an amplified or deleted gene
          rank high too.
