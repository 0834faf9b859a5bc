sources:
  - name: raw
    tables:
      - name: gene_names
        description: One row per HGNC entry that is not withdrawn, as written.
        columns:
          - {name: line, data_type: bigint}
          - {name: hgnc_id, data_type: varchar}
          - {name: symbol, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: locus_type, data_type: varchar}
          - {name: locus_group, data_type: varchar}
          - {name: location, data_type: varchar}
          - {name: aliases, data_type: varchar}
          - {name: previous_symbols, data_type: varchar}
          - {name: entrez_id, data_type: varchar}
          - {name: ensembl_id, data_type: varchar}
          - {name: supplied_entrez_id, data_type: varchar}
          - {name: supplied_ensembl_id, data_type: varchar}
