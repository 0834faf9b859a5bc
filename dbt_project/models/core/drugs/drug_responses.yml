models:
  - name: drug_responses
    description: >-
      One row per drug and cell line that it was tested in.
    columns:
      - name: drug
        data_type: varchar
        description: >-
          The drug's name, else its ID. Screens of one name are one drug.
      - name: model_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('models'), field: model_id}}}]
        description: '{{ doc("model_id") }}'
      - name: response
        data_type: float
        description: >-
          Standard deviations from the drug's average line, averaged over its assays. Lower is more
          sensitive, as with gene effects.
