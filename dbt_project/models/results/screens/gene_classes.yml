sources:
  - name: results
    tables:
      - name: gene_classes
        description: One row per screened gene.
        config:
          meta:
            written_by: [flows.fits.screens_dependencies.fit_dependencies]
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: n_dependent, data_type: integer}
          - {name: excess_spread, data_type: double}
          - {name: dependency_class, data_type: varchar}
          - {name: class_reason, data_type: varchar}
          - {name: spread, data_type: double}
          - {name: spread_se, data_type: double}
