models:
  - name: releases
    description: >
      One row per release that this home has published, this one and pruned ones included.
      Real and simulated releases have separate histories.
    data_tests: [{grain: {arguments: {columns: [release_id]}}}]
    columns:
      - {name: release_id, data_type: varchar, description: '{{ doc("release_id") }}'}
      - {name: name, data_type: varchar, description: The manifest's name.}
      - {name: built_at, data_type: timestamp, description: "When its refresh began, in UTC."}
      - {name: version, data_type: varchar, description: The version of oncomart that built it.}
      - {name: is_current, data_type: boolean, description: Whether it is the release in this database.}
      - {name: is_previous, data_type: boolean, description: Whether it is the release that this one replaced.}
