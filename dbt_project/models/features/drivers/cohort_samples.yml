models:
  - name: cohort_samples
    description: One row per sample with any call. One without may never have been sequenced.
    columns:
      - {name: sample_id, description: '{{ doc("sample_id") }}'}
      - {name: donor_id, description: The patient.}
      - {name: subtype, description: '{{ doc("subtype") }}'}
