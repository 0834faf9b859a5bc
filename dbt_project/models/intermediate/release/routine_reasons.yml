models:
  - name: routine_reasons
    description: >
      One row per reason for which a sound file is expected to lose rows. `role` and `reason` are
      LIKE patterns. With a `max_share`, the loss is routine only up to that share of the role's
      rows. Every other loss leads the summary of a refresh.
    config: {meta: {is_lookup: true}}
