models:
  - name: doublet_parts
    description: One row per base that a sample's substitution of several bases changes.
