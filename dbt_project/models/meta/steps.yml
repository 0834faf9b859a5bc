models:
  - name: steps
    description: One row per step of the refresh, run or reused.
    columns:
      - {name: step, data_type: varchar, description: "What was done, such as `build core.genes`."}
      - {name: seconds, data_type: double, description: Wall time in this refresh.}
      - {name: is_reused, data_type: boolean, description: Whether an earlier result was reused.}
      - {name: cpu_seconds, data_type: double, description: CPU time of the refresh process.}
      - name: peak_memory_mb
        data_type: double
        description: The most memory that the refresh and its child processes held meanwhile.
      - {name: position, data_type: integer, description: "The order of the steps, from 0."}
