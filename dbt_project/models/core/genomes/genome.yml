models:
  - name: chromosomes
    description: One row per chromosome of the manifest's build.
    data_tests: [{grain: {arguments: {columns: [chrom]}}}]
    columns:
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - {name: length, description: Number of bases.}
      - {name: is_autosome, description: "True for 1 to 22, the chromosomes that models use."}

  - name: genome_genes
    description: One row per gene of the genome annotation and chromosome that it lies on.
    data_tests: [{grain: {arguments: {columns: [gene_key]}}}]
    columns:
      - name: gene_key
        description: The annotation's ID, with the chromosome added for a second copy on another.
      - {name: annotation_id, description: The gene's ID as the annotation gives it.}
      - {name: symbol, description: The gene's name in the annotation.}
      - {name: biotype, description: "Such as protein_coding or lincRNA."}
      - name: is_genic
        description: The biotype is protein_coding, processed_transcript, or ends in _gene.
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - &start_pos {name: start_pos, description: "First base, counted from 0."}
      - &end_pos {name: end_pos, description: "The base after the last, counted from 0."}

  - name: cytobands
    description: One row per cytoband.
    data_tests: [{grain: {arguments: {columns: [chrom, start_pos]}}}]
    columns:
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - *start_pos
      - *end_pos
      - {name: band, description: "The band's name, such as p36.33."}

  - name: sectors
    description: >
      One row per longest run of bases of one sector. The rows tile every chromosome.
    data_tests: [{grain: {arguments: {columns: [chrom, start_pos]}}}]
    columns:
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - *start_pos
      - *end_pos
      - {name: sector, description: "exonic, intronic, annotated or dark."}

unit_tests:
  - name: genes_reach_over_their_parts_on_each_chromosome
    model: genome_genes
    given:
      - input: source('raw', 'gene_parts')
        format: csv
        rows: |
          gene_id,biotype,feature,chrom,start_pos,end_pos
          a,IG_V_gene,exon,1,10,20
          a,IG_V_gene,exon,1,50,60
          b,IG_V_pseudogene,gene,1,0,5
          c,processed_transcript,gene,X,1,9
          c,processed_transcript,gene,Y,2,8
    expect:
      rows:
        - {gene_key: a, is_genic: true, start_pos: 10, end_pos: 60}
        - {gene_key: b, is_genic: false, start_pos: 0, end_pos: 5}
        - {gene_key: c, is_genic: true, start_pos: 1, end_pos: 9}
        - {gene_key: c_Y, is_genic: true, start_pos: 2, end_pos: 8}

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
