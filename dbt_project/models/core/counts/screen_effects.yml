models:
  - name: screen_effects
    description: One row per gene and passing screen of the read counts.
    data_tests:
      - grain: {arguments: {columns: [file, screen, model_id, gene_id]}}
    columns:
      - name: file
        data_type: varchar
        description: The count table, as the manifest names it.
      - name: screen
        data_type: varchar
        description: >-
          The screen's name, which is its line's unless the sheet or the samples' names tell
          screens apart.
      - name: model_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('models'), field: model_id}}}]
        description: '{{ doc("model_id") }}'
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: effect
        data_type: float
        description: >-
          Effect in this screen; 0 for nonessential genes and -1 for essential ones.
      - name: standard_error
        data_type: float
        description: The standard error of the effect, from this screen's reads alone.
      - name: copy_number_shift
        data_type: float
        description: The correction for local copy number that was subtracted from the effect.
