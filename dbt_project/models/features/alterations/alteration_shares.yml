models:
  - name: alteration_shares
    description: >
      One row per row of `alteration_counts`, with the columns that `scores.altered_genes`
      describes. It also has the whole cohort's genes that are altered in no donor.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: gene_id, data_type: varchar}
      - {name: symbol, data_type: varchar}
      - {name: n_profiled, data_type: bigint}
      - {name: n_altered, data_type: bigint}
      - {name: n_mutated, data_type: bigint}
      - {name: n_amplified, data_type: bigint}
      - {name: n_deleted, data_type: bigint}
      - {name: n_fused, data_type: bigint}
      - {name: altered_share, data_type: double}
      - {name: mutated_share, data_type: double}
      - {name: amplified_share, data_type: double}
      - {name: deleted_share, data_type: double}
      - {name: fused_share, data_type: double}
      - {name: n_mutation_tested, data_type: bigint}
      - {name: n_copy_number_tested, data_type: bigint}
      - {name: n_fusion_tested, data_type: bigint}
      - {name: reason, data_type: varchar}

unit_tests:
  - name: a_gene_is_altered_at_least_as_often_as_it_is_mutated
    model: alteration_shares
    given:
      - input: ref('alteration_counts')
        format: csv
        rows: |
          gene_id,n_profiled,n_altered,n_altered_of_tested,n_mutation_tested,n_mutated_of_tested
          some unsequenced,109,89,89,100,89
          all sequenced,100,50,50,100,40
      - {input: ref('profiled_donors'), rows: []}
    expect:
      rows:
        - {gene_id: some unsequenced, mutated_share: 0.89, altered_share: 0.89}
        - {gene_id: all sequenced, mutated_share: 0.4, altered_share: 0.5}
