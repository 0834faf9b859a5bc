models:
  - name: repeated_calls
    description: One row per hash that several rows of listed samples' calls share.
