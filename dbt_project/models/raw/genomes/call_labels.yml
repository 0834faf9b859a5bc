sources:
  - name: raw
    tables:
      - name: call_labels
        description: One row per name under which the sample sheet may list a tumour of a file.
        config:
          meta:
            written_by: [warehouse.readers.genomes.mutations.read_mutations]
        columns:
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: preference, data_type: integer}
          - {name: is_named, data_type: boolean}
          - {name: n_calls, data_type: bigint}
          - {name: has_substitutions, data_type: boolean}
