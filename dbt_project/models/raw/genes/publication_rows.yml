sources:
  - name: raw
    tables:
      - name: publication_rows
        description: One row per human gene and paper, or per row of a table of counts.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: pubmed_id, data_type: bigint}
          - {name: publications, data_type: bigint}
