models:
  - name: coded_loads
    description: One row per tiling sector, sample and non-empty autosomal window, in numbers alone.
