sources:
  - name: settings
    tables:
      - name: abstention
        description: One row, with the limits below which a tumour gets no subtype.
        columns:
          - name: min_probability
            data_type: double
            config: {meta: {key: settings.genomes.min_probability}}
          - name: unlike_any_rate
            data_type: double
            config: {meta: {key: settings.genomes.unlike_any_rate}}
