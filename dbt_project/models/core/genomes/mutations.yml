models:
  - name: mutations
    description: One row per kept call of a sample, spelled as in MAF.
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: position
        data_type: integer
        description: The first changed base, counted from 1. For an insertion, the base before it.
      - name: ref
        data_type: varchar
        description: "The reference's bases, or - for an insertion."
      - {name: alt, data_type: varchar, description: "The tumour's bases, or - for a deletion."}
      - name: sector
        data_type: varchar
        description: "The sector at `position`: exonic, intronic, annotated or dark."
      - name: allele_fraction
        data_type: float
        description: The share of the tumour's reads that show the allele, where the file gives it.
      - name: impact
        data_type: varchar
        description: >
          HIGH, MODERATE, LOW or MODIFIER, for the call's consequence. That is the canonical
          transcript's, where the file marks one.

unit_tests:
  - name: a_call_takes_the_sector_of_its_base
    model: mutations
    given:
      - input: ref('sectors')
        rows:
          - {chrom: '1', start_pos: 0, end_pos: 100, sector: dark}
          - {chrom: '1', start_pos: 100, end_pos: 4096, sector: exonic}
          - {chrom: '1', start_pos: 4096, end_pos: 20000, sector: intronic}
          - {chrom: '2', start_pos: 0, end_pos: 200, sector: annotated}
      - input: ref('judged_calls')
        rows:
          - {chrom: '1', position: 100}
          - {chrom: '1', position: 101}
          - {chrom: '1', position: 102, fault: common}
          - {chrom: '1', position: 4096}
          - {chrom: '1', position: 4097}
          - {chrom: '1', position: 20000}
          - {chrom: '2', position: 1}
    expect:
      rows:
        - {position: 100, sector: dark}
        - {position: 101, sector: exonic}
        - {position: 4096, sector: exonic}
        - {position: 4097, sector: intronic}
        - {position: 20000, sector: intronic}
        - {position: 1, sector: annotated}
