models:
  - name: call_counts
    description: >
      One row per mutations file, sample, fault and failed FILTER, with its number of calls. The
      kept calls have no fault.
    columns:
      - {name: file_index, data_type: integer}
      - {name: sample_id, data_type: varchar}
      - {name: fault, data_type: varchar}
      - {name: failed_filter, data_type: varchar}
      - {name: n_rows, data_type: bigint}
      - {name: example, data_type: varchar}
      - {name: reason, data_type: varchar}
