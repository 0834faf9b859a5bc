sources:
  - name: raw
    tables:
      - name: guide_alignments
        description: >-
          One row per row of the guide map.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: guide, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: alignment, data_type: varchar}
          - {name: n_alignments, data_type: integer}
          - {name: is_used, data_type: boolean}
