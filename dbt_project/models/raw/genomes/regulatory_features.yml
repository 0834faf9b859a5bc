sources:
  - name: raw
    tables:
      - name: regulatory_features
        description: One row per regulatory feature (0-based, half-open).
        config:
          meta:
            written_by: [warehouse.readers.genomes.regions.read_regulatory]
        columns:
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
