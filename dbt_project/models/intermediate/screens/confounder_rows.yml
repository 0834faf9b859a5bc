models:
  - name: confounder_rows
    description: One row per statement that a file makes about a line's screen or culture.
