models:
  - name: segment_scales
    description: One row per sample with segments, with what their values mean.
    columns:
      - {name: sample_id, data_type: varchar}
      - {name: file, data_type: varchar}
      - {name: scale, data_type: varchar, description: NULL if it cannot be told.}
      - {name: baseline, data_type: double, description: The median autosomal value. NULL if the segments cover too little.}
      - {name: overlapped_share, data_type: double}
