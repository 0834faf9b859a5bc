sources:
  - name: raw
    tables:
      - name: calls
        description: One row per allele, tumour and row of a mutations file, spelled as in MAF.
        config:
          meta:
            written_by: [warehouse.readers.genomes.mutations.read_mutations]
        columns:
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: chrom, data_type: varchar}
          - {name: position, data_type: integer}
          - {name: ref, data_type: varchar}
          - {name: alt, data_type: varchar}
          - {name: filter, data_type: varchar}
          - {name: is_inherited, data_type: boolean}
          - {name: population_af, data_type: float}
          - {name: allele_fraction, data_type: float}
          - {name: severity, data_type: smallint}
          - {name: consequence, data_type: varchar}
          - {name: impact, data_type: varchar}
