models:
  - name: fusions
    description: One row per sample and pair of fused genes.
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: fusion
        data_type: varchar
        description: >
          The two symbols, as in KIAA1549::BRAF. It is one symbol where a table names no partner.
      - name: gene_id_5p
        data_type: varchar
        description: The gene that gives the 5' part, or that the table names first.
      - name: symbol_5p
        data_type: varchar
        description: The symbol of the 5' gene.
      - name: gene_id_3p
        data_type: varchar
        description: The gene that gives the 3' part. NULL where a table names no partner.
      - name: symbol_3p
        data_type: varchar
        description: The symbol of the 3' gene.
      - name: source
        data_type: varchar
        description: "The role that shows it: `fusions`, `structural_variants` or `both`."
