sources:
  - name: raw
    tables:
      - name: alteration_labels
        description: One row per tumour of a file of copy number, fusions or structural variants.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: holds, data_type: varchar, description: "`segments`, `gene calls`, `fusions` or `junctions`."}
          - {name: sample_label, data_type: varchar, description: What the file's rows call the tumour.}
          - {name: name, data_type: varchar, description: Its name for the sample sheet.}
          - {name: named_by, data_type: varchar, description: "`file`, `option`, `path`, or `list` for one of `tested_samples`."}
          - {name: tested, data_type: varchar, description: "`all` or `named`, if an option says who was tested."}
          - {name: gene_set, data_type: integer, description: Its genes in `called_genes`.}
