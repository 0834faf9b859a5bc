models:
  - name: release
    description: One row per database, naming the release that it holds.
    columns:
      - {name: release_id, data_type: varchar, description: '{{ doc("release_id") }}'}
      - {name: name, data_type: varchar, description: The manifest's name.}
      - {name: built_at, data_type: timestamp, description: "When the refresh began, in UTC."}
      - {name: version, data_type: varchar, description: The version of oncomart that built it.}
      - {name: format_version, data_type: integer, description: The version of the stored layout.}
      - {name: is_simulated, data_type: boolean, description: Whether the inputs are simulated.}
      - {name: settings, data_type: varchar, description: "Every setting in force, as JSON."}
