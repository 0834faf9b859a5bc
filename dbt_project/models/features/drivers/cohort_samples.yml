models:
  - name: cohort_samples
    description: One row per sample that is known to have been sequenced.
    columns:
      - {name: sample_id, description: '{{ doc("sample_id") }}'}
      - {name: donor_id, description: As in `samples`.}
      - {name: subtype, description: '{{ doc("subtype") }}'}
      - {name: batch, description: As in `samples`.}
      - {name: panel, description: As in `samples`.}
      - {name: coverage, description: As in `samples`.}
