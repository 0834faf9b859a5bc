models:
  - name: tested_samples
    description: >-
      One row per sample: which kinds of event could have been found in it.
    columns:
      - {name: sample_index, data_type: integer}
      - {name: has_gene_copies, data_type: boolean}
      - {name: has_fusions, data_type: boolean}
      - {name: has_junctions, data_type: boolean}
