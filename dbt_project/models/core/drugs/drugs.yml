models:
  - name: drugs
    description: >-
      One row per drug that a file of responses holds.
    data_tests: [{grain: {arguments: {columns: [drug]}}}]
    columns:
      - name: drug
        data_type: varchar
        description: >-
          The drug's name, else its ID. Screens of one name are one drug.
      - name: drug_ids
        data_type: varchar
        description: >-
          Its labels in the files of responses, separated by commas.
      - name: targets
        data_type: varchar
        description: >-
          The symbols of its listed targets, separated by commas.
      - name: mechanism
        data_type: varchar
        description: >-
          Its mechanism or pathway, as the files word it.
      - name: n_assays
        data_type: bigint
        description: The number of screens and doses that are averaged for the drug.
      - name: n_models
        data_type: bigint
        description: >-
          The cell lines that have a response in core.drug_responses.
