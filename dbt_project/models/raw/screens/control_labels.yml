sources:
  - name: raw
    tables:
      - name: control_labels
        description: >-
          One row per row of the lists of common essential and nonessential genes.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label, data_type: varchar}
