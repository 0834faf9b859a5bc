models:
  - name: window_loads
    description: One row per sample, sector and window in which the sample has a mutation.
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - {name: sector, data_type: varchar, description: "exonic, intronic, annotated or dark."}
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: window_start
        data_type: integer
        description: The window's first base, counted from 0. A multiple of `window_size`.
      - {name: mutations, data_type: integer, description: Number of kept calls.}

unit_tests:
  - name: windows_start_at_multiples_of_their_size
    model: window_loads
    given:
      - input: source('settings', 'window_size')
        rows: [{window_size: 50000}]
      - input: ref('mutations')
        rows:
          - {sample_id: a, sector: dark, chrom: '1', position: 1}
          - {sample_id: a, sector: dark, chrom: '1', position: 50000}
          - {sample_id: a, sector: dark, chrom: '1', position: 50001}
          - {sample_id: a, sector: exonic, chrom: '1', position: 7}
          - {sample_id: b, sector: dark, chrom: '1', position: 7}
    expect:
      rows:
        - {sample_id: a, sector: dark, window_start: 0, mutations: 2}
        - {sample_id: a, sector: dark, window_start: 50000, mutations: 1}
        - {sample_id: a, sector: exonic, window_start: 0, mutations: 1}
        - {sample_id: b, sector: dark, window_start: 0, mutations: 1}
