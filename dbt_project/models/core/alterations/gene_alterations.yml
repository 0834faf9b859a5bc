models:
  - name: gene_alterations
    description: >
      One row per sample, gene and kind of alteration. A missing row is a negative result only if
      the sample was tested: see `sample_assays`.
    data_tests: [{grain: {arguments: {columns: [sample_id, gene_id, kind]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: kind
        data_type: varchar
        description: "`mutated` (not silent), `amplified`, `deleted` (no copy is left) or `fused`."
      - name: detail
        data_type: varchar
        description: The protein changes or the fusions. NULL for copy number.
