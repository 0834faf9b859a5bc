sources:
  - name: settings
    tables:
      - name: subtypes
        description: One row, with the subtypes to model.
        columns:
          - name: subtypes
            data_type: 'varchar[]'
            config: {meta: {key: genomes.subtypes}}
