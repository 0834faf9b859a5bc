models:
  - name: repeated_calls
    description: One row per hash that several usable rows of calls share.
