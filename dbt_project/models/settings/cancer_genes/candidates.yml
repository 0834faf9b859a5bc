sources:
  - name: settings
    tables:
      - name: candidates
        description: One row, with the length of the list of candidates.
        columns:
          - name: candidate_precision
            data_type: double
            config: {meta: {key: settings.genes.candidate_precision}}
          - name: max_candidates
            data_type: integer
            config: {meta: {key: settings.genes.max_candidates}}
