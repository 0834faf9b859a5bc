sources:
  - name: settings
    tables:
      - name: driver_fdr
        description: One row, with the FDR of driver genes and hotspots.
        columns:
          - name: driver_fdr
            data_type: double
            config: {meta: {key: settings.genomes.driver_fdr}}
