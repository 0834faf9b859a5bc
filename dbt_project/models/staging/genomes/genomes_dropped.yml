models:
  - name: genomes_dropped
    description: One row per role and reason for which SQL leaves rows of the genomes section out.
