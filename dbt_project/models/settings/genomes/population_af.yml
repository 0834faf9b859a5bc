sources:
  - name: settings
    tables:
      - name: population_af
        description: One row, with the population frequency above which a variant counts as inherited.
        columns:
          - name: max_population_af
            data_type: double
            config: {meta: {key: settings.genomes.max_population_af}}
