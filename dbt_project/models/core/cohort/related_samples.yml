models:
  - name: related_samples
    description: >
      One row per pair of samples that share most of their calls. Every analysis counts them as one
      donor.
    columns:
      - {name: sample_id, data_type: varchar, description: The sample whose name sorts first.}
      - {name: other_sample_id, data_type: varchar, description: The other sample.}
      - name: n_shared
        data_type: bigint
        description: >
          The number of calls that both samples have. A call that over 20 samples have is not
          counted.
      - name: shared_share
        data_type: double
        description: The shared calls, as a share of the calls of the sample that has fewer.
