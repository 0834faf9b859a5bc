models:
  - name: gene_tests
    description: One row per tested subtype and gene mutated there. `scores.mutated_genes` describes the columns.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: n_tested, data_type: integer}
      - {name: expected_mutated, data_type: double}
      - {name: p_recurrence, data_type: double}
      - {name: p_truncation, data_type: double}
      - {name: p_clustering, data_type: double}
      - {name: p_value, data_type: double}
      - {name: fdr, data_type: double}
      - name: fdr_as_called
        data_type: double
        description: The false discovery rate with every suspect allele counted in full.
      - name: artefact
        data_type: varchar
        description: Why the gene's suspect alleles were counted once, if they were.
      - name: is_exome_wide
        data_type: boolean
        description: The subtype's test covers every gene, and not only those of its panels.
