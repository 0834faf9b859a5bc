models:
  - name: releases
    description: >
      One row per release that this home has published, this one and pruned ones included.
      Real and simulated releases have separate histories.
    data_tests: [{grain: {arguments: {columns: [release_id]}}}]
    columns:
      - {name: release_id, description: '{{ doc("release_id") }}'}
      - {name: name, description: The manifest's name.}
      - {name: built_at, description: "When its refresh began, in UTC."}
      - {name: version, description: The version of oncomart that built it.}
      - {name: is_current, description: Whether it is the release in this database.}
      - {name: is_previous, description: Whether it is the release that this one replaced.}
