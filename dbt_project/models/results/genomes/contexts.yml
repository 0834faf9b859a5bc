sources:
  - name: results
    tables:
      - name: contexts
        description: One row per sample and trinucleotide context.
        config:
          meta:
            written_by: [flows.fits.contexts.count_contexts]
        columns:
          - {name: sample_id, data_type: varchar}
          - {name: context, data_type: varchar}
          - {name: mutations, data_type: bigint}
