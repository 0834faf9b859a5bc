sources:
  - name: raw
    tables:
      - name: label_rows
        description: One row per row of a labels file that is within its tier.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: tier, data_type: integer}
          - {name: cancer_role, data_type: varchar}
          - {name: cohort, data_type: varchar}
