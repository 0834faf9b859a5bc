models:
  - name: gene_classes
    description: One row per screened gene.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: n_dependent, data_type: integer}
      - {name: excess_spread, data_type: double}
      - {name: dependency_class, data_type: varchar}
      - {name: class_reason, data_type: varchar}
      - {name: spread, data_type: double}
      - {name: spread_se, data_type: double}
