models:
  - name: matched_publications
    description: One row per gene label of the publications file, with its gene or why it has none.
