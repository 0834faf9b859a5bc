sources:
  - name: raw
    tables:
      - name: clinical_outcomes
        description: One row per row of a clinical table and endpoint with a time and a status.
        columns:
          - {name: file_index, data_type: integer}
          - {name: line, data_type: bigint}
          - {name: endpoint, data_type: varchar}
          - {name: months, data_type: double}
          - {name: has_event, data_type: boolean}
