models:
  - name: counted_guides
    description: >-
      One row per guide of a count table, with its gene or the reason to leave it out. A control
      guide has neither.
    data_tests:
      - grain: {arguments: {columns: [file_index, guide]}}
