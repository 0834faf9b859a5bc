models:
  - name: peak_targets
    description: One row per peak of `copy_number_peaks` in which the cohort's own data points to a gene.
    data_tests: [{grain: {arguments: {columns: [subtype, kind, chrom, summit]}}}]
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("cohort") }}'}
      - {name: kind, data_type: varchar, description: "`gain` or `loss`."}
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: summit, data_type: integer, description: The peak's position with the highest score.}
      - {name: target_id, data_type: varchar, description: The ID of the gene that `target` names.}
      - {name: target, data_type: varchar, description: The symbol of the peak's likeliest target.}
      - name: other_candidates
        data_type: varchar
        description: The genes that have nearly the same evidence, with commas between them.
      - name: is_mutated_driver
        data_type: boolean
        description: >
          Whether the target was chosen for being mutated beyond chance. Otherwise it is the gene
          that the whole cohort most often has amplified or deeply deleted.
