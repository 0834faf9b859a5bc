models:
  - name: guide_profiles
    description: One row per used guide, with its median log fold changes along model_axis.
    data_tests: [{grain: {arguments: {columns: [guide]}}}]
    columns:
      - {name: guide, data_type: varchar}
      - {name: lfc, data_type: "float[]"}

unit_tests:
  - name: a_guide_is_the_median_of_the_replicates_that_have_a_value
    model: guide_profiles
    given:
      - input: source('raw', 'guide_lfcs')
        format: sql
        rows: |
          select unnest(['used', 'unused']) as guide, [1, 2, null, 4, 16]::float[] as lfcs
      - input: ref('matrix_layouts')
        format: sql
        rows: |
          select
              'guide_lfc' as dataset,
              [[], [3], [4], [1, 2], [3, 4], [5, 1, 2], [1, 3, 4], [1, 2, 4, 5]]::bigint[][] as positions
      - input: ref('guide_map_rows')
        rows: [{guide: used}, {guide: unused, reason: guide marked as unused}]
      - input: ref('own_guides')
        rows: []
    expect:
      format: sql
      rows: |
        select 'used' as guide, [null, null, 4, 1.5, 4, 2, 2.5, 3]::float[] as lfc
