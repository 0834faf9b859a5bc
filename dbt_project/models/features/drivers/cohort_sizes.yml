models:
  - name: cohort_sizes
    description: One row per subtype, and one for the whole cohort.
    columns:
      - {name: subtype, description: '{{ doc("cohort") }}'}
      - {name: n_donors, description: Its donors that are known to have been sequenced.}
