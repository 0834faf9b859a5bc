models:
  - name: gene_axis
    description: >-
      One row per genic gene: `gene_index`, its column from 0 in the per-sample model's matrices.
