models:
  - name: matched_properties
    description: One row per row of a properties file, with its gene and any reason to drop it.
