models:
  - name: clinical_samples
    description: One row per row of a clinical table and sample that it describes.
    columns:
      - {name: file, data_type: varchar}
      - {name: file_index, data_type: integer}
      - {name: line, data_type: bigint}
      - {name: name, data_type: varchar, description: The sample or donor that the row names.}
      - {name: age, data_type: double}
      - {name: sample_id, data_type: varchar, description: NULL if the row describes no sample.}
      - {name: is_of_sample, data_type: boolean, description: The row is of the sample and not of its donor.}
