models:
  - name: genes_dropped
    description: One row per role and reason for which SQL leaves rows of gene files out.
