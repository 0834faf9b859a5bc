sources:
  - name: results
    tables:
      - name: holdout_calls
        description: One row per model, split and test sample.
        config:
          meta:
            written_by: [flows.fits.tumour_calls.call_tumours]
        columns:
          - name: model
            data_type: varchar
            description: '{{ doc("tumour_model") }}'
          - name: split
            data_type: integer
            description: '{{ doc("split") }}'
          - name: sample_id
            data_type: varchar
            description: '{{ doc("sample_id") }}'
          - name: subtype
            data_type: varchar
            description: '{{ doc("subtype") }}'
          - name: predicted
            data_type: varchar
            description: The most probable subtype.
          - name: probability
            data_type: double
            description: Its probability.
          - name: is_unlike_any
            data_type: boolean
            description: '{{ doc("is_unlike_any") }}'
