models:
  - name: chromosome_assays
    description: >
      One row per sample, chromosome and table of gene calls that holds the sample, with all that
      decides which genes were tested there. Rows that agree in this share a `scope_id`.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: chrom, data_type: varchar}
      - {name: coverage, data_type: varchar}
      - {name: panel, data_type: varchar}
      - {name: fusion_testing, data_type: varchar}
      - {name: gene_set, data_type: varchar, description: The genes in which the sample has a discrete call.}
      - {name: reach_start, data_type: integer, description: Where its segments begin.}
      - {name: reach_end, data_type: integer, description: Where its segments end.}
      - {name: scope_id, data_type: integer}
