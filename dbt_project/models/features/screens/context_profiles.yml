models:
  - name: context_profiles
    description: One row per lineage, disease or confounder, with its values along the model axis.
