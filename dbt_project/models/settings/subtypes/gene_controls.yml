sources:
  - name: settings
    tables:
      - name: gene_controls
        description: One row, with the gene-level controls to study.
        columns:
          - name: gene_controls
            data_type: 'varchar[]'
            config: {meta: {key: settings.genomes.gene_controls}}
