sources:
  - name: raw
    tables:
      - name: count_guides
        description: >-
          One row per guide of a count table, with its reads in the order of count_samples. A
          control guide has no gene_label.
        columns:
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: guide, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: chrom, data_type: varchar}
          - {name: position, data_type: double}
          - {name: counts, data_type: "float[]"}
