sources:
  - name: raw
    tables:
      - name: previous_release
        description: One row for the release that was published when this refresh began, if any.
        columns:
          - {name: release_id, data_type: varchar}
