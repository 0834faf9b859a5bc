models:
  - name: sectors
    description: >
      One row per longest run of bases of one sector. The rows tile every chromosome.
    data_tests: [{grain: {arguments: {columns: [chrom, start_pos]}}}]
    columns:
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}
      - {name: sector, data_type: varchar, description: "exonic, intronic, annotated or dark."}

unit_tests:
  - name: the_strongest_claim_gives_a_base_its_sector
    model: sectors
    given:
      - input: ref('chromosomes')
        rows: [{chrom: '1', length: 1000}, {chrom: '2', length: 50}]
      - input: ref('genome_genes')
        rows:
          - {annotation_id: coding, is_genic: true, chrom: '1', start_pos: 100, end_pos: 400}
          - {annotation_id: linc, is_genic: false, chrom: '1', start_pos: 350, end_pos: 500}
      - input: source('raw', 'gene_parts')
        rows:
          - {gene_id: coding, feature: exon, chrom: '1', start_pos: 100, end_pos: 200}
          - {gene_id: coding, feature: exon, chrom: '1', start_pos: 150, end_pos: 250}
          - {gene_id: linc, feature: exon, chrom: '1', start_pos: 350, end_pos: 450}
      - input: source('raw', 'regulatory_features')
        rows:
          - {chrom: '1', start_pos: 0, end_pos: 120}
          - {chrom: '1', start_pos: 500, end_pos: 600}
          - {chrom: '1', start_pos: 900, end_pos: 1000}
    expect:
      rows:
        - {chrom: '1', start_pos: 0, end_pos: 100, sector: annotated}
        - {chrom: '1', start_pos: 100, end_pos: 250, sector: exonic}
        - {chrom: '1', start_pos: 250, end_pos: 400, sector: intronic}
        - {chrom: '1', start_pos: 400, end_pos: 600, sector: annotated}
        - {chrom: '1', start_pos: 600, end_pos: 900, sector: dark}
        - {chrom: '1', start_pos: 900, end_pos: 1000, sector: annotated}
        - {chrom: '2', start_pos: 0, end_pos: 50, sector: dark}
