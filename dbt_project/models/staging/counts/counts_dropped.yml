models:
  - name: counts_dropped
    description: >-
      One row per reason for which guides, replicates or screens of the read counts were left out.
