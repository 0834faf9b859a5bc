models:
  - name: public_profiles
    description: One row per dataset that came as a matrix and gene, with effects along model_axis.
