models:
  - name: alteration_counts
    description: >
      One row per subtype and altered gene, and for `all` per gene, with the donors who were tested
      and those who have each kind.
    columns:
      - {name: symbol, data_type: varchar}
      - {name: subtype, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: n_profiled, data_type: bigint}
      - {name: n_mutation_tested, data_type: bigint}
      - {name: n_copy_number_tested, data_type: bigint}
      - {name: n_fusion_tested, data_type: bigint}
      - {name: n_fusion_unknown, data_type: bigint}
      - {name: n_mutated, data_type: bigint}
      - {name: n_mutated_of_tested, data_type: bigint}
      - {name: n_amplified, data_type: bigint}
      - {name: n_amplified_of_tested, data_type: bigint}
      - {name: n_deleted, data_type: bigint}
      - {name: n_deleted_of_tested, data_type: bigint}
      - {name: n_fused, data_type: bigint}
      - {name: n_fused_of_tested, data_type: bigint}
      - {name: n_altered, data_type: bigint}
      - {name: n_altered_of_tested, data_type: bigint}
