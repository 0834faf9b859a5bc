sources:
  - name: raw
    tables:
      - name: earlier_releases
        description: The history of the newest and of the published release, so rows may repeat.
        columns:
          - {name: release_id, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: built_at, data_type: timestamp}
          - {name: version, data_type: varchar}
