sources:
  - name: raw
    tables:
      - name: call_labels
        description: One row per tumour of a mutations file, with what the file says of it.
        columns:
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: names, data_type: 'varchar[]'}
          - {name: named_by, data_type: varchar}
          - {name: caller, data_type: varchar}
          - {name: fault, data_type: varchar}
          - {name: may_be_normal, data_type: boolean}
          - {name: has_substitutions, data_type: boolean}
          - {name: has_indels, data_type: boolean}
