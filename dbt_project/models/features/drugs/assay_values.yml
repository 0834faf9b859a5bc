models:
  - name: assay_values
    description: >-
      One row per assay and known cell line, with the mean of its measurements.
