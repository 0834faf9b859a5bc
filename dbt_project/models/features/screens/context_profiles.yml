models:
  - name: context_profiles
    description: One row per lineage or confounder, with its values along the model axis.
