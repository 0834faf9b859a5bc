sources:
  - name: settings
    tables:
      - name: genome_build
        description: One row, with the genome build.
        columns:
          - name: build
            data_type: varchar
            config: {meta: {key: genomes.build}}
