models:
  - name: model_features
    description: One row per measured kind, gene and cell line, whether screened or not.
    columns:
      - {name: kind, data_type: varchar, description: "expression, copy_number or mutation."}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: model_id, data_type: varchar, description: '{{ doc("model_id") }}'}
      - name: value
        data_type: float
        description: >-
          Expression is log2(TPM + 1) and copy number is relative, with 1 as normal (see
          core.matrix_scales). For mutations 0 is wild type and above 0 is mutated; the largest,
          where several files give one.
