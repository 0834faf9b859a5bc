models:
  - name: count_warnings
    description: One row per replicate or screen of the read counts that failed or may be swapped.
