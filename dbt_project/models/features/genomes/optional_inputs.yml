sources:
  - name: raw
    tables:
      - name: genomes_option_settings
        description: >-
          One row: the optional studies that are asked for.
        columns:
          - name: window_kinds
            data_type: varchar[]
            description: Other kinds of window.
          - name: gene_controls
            data_type: varchar[]
            description: Per-allele and gene-level controls.

models:
  - name: optional_windows
    description: >-
      One row per interval (0-based, half-open) of a window of a kind that is asked for. A window of
      several genes has several intervals; only windows of one gene overlap.

  - name: optional_loads
    description: >-
      One row per kind of window, tiling sector, sample and non-empty window: the load (`value`),
      the highest allele fraction, and the most severe impact from 1 (MODIFIER) to 4 (HIGH).

  - name: gene_control_values
    description: >-
      One row per control that is asked for, sample, and gene or allele with a value above 0.
