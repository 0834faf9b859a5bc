models:
  - name: sample_scopes
    description: >
      One row per sample and scope. Join it to `scope_genes` to learn for which kinds of alteration
      a sample was tested in a gene.
    data_tests: [{grain: {arguments: {columns: [sample_id, scope_id]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: scope_id
        data_type: integer
        description: >
          What was tested on one chromosome. Samples that were tested alike share it. The numbers
          hold within one release.
