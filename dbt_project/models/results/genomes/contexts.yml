models:
  - name: contexts
    description: One row per sample and trinucleotide context.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: context, data_type: varchar}
      - {name: mutations, data_type: bigint}
