sources:
  - name: raw
    tables:
      - name: genomes_study_settings
        description: >-
          One row: what decides the windows.
        columns:
          - name: build
            data_type: varchar
            description: GRCh37 or GRCh38.
          - name: window_size
            data_type: integer
            description: Bases in a window.

models:
  - name: sample_axis
    description: >-
      One row per sample: `sample_index`, its row from 0 in the models' matrices.

  - name: study_windows
    description: >-
      One row per window of the autosomes: `window_index`, its column from 0 in the models'
      matrices, and its bases in each tiling sector.
    data_tests:
      - grain: {arguments: {columns: [chrom, start_pos]}}

  - name: coded_loads
    description: One row per tiling sector, sample and non-empty autosomal window, in numbers alone.

  - name: mutation_types
    description: >-
      One row per sample, type of mutation, distance to the sample's nearest other call, and whether
      in an immunoglobulin window: the number of autosomal calls.

  - name: recurrent_variants
    description: One row per variant that several samples carry.
    data_tests:
      - grain: {arguments: {columns: [chrom, position, ref, alt]}}
