sources:
  - name: raw
    tables:
      - name: samples
        description: One row per sample of the sample sheet.
        config:
          meta:
            written_by: [warehouse.readers.genomes.samples.read_samples]
        columns:
          - {name: sample_id, data_type: varchar}
          - {name: donor_id, data_type: varchar}
          - {name: subtype, data_type: varchar}
