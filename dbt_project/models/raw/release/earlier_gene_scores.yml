sources:
  - name: raw
    tables:
      - name: earlier_gene_scores
        description: The history of the newest and of the published release, so rows may repeat.
        columns:
          - {name: release_id, data_type: varchar}
          - {name: gene_id, data_type: varchar}
          - {name: symbol, data_type: varchar}
          - {name: score, data_type: varchar}
          - {name: value, data_type: double}
