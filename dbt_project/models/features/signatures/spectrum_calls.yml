models:
  - name: spectrum_calls
    description: >
      One row per kept or synonymous call. Without synonymous calls an exome's spectrum would lack
      many of its transitions.
