models:
  - name: assayed_samples
    description: One row per sample and cohort that it is in (its subtype, and `all`), with its assays.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: donor_id, data_type: varchar}
      - {name: panel, data_type: varchar}
      - {name: coverage, data_type: varchar}
      - {name: subtype, data_type: varchar}
      - {name: has_segments, data_type: boolean}
      - {name: has_gene_calls, data_type: boolean}
      - {name: fusion_testing, data_type: varchar}
