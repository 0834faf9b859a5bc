models:
  - name: genome_genes
    description: One row per gene of the genome annotation and chromosome that it lies on.
    data_tests: [{grain: {arguments: {columns: [gene_key]}}}]
    columns:
      - name: gene_key
        data_type: varchar
        description: The annotation's ID, with the chromosome added for a second copy on another.
      - name: annotation_id
        data_type: varchar
        description: The gene's ID as the annotation gives it.
      - {name: symbol, data_type: varchar, description: The gene's name in the annotation.}
      - {name: biotype, data_type: varchar, description: "Such as protein_coding or lincRNA."}
      - name: is_genic
        data_type: boolean
        description: The biotype is protein_coding, processed_transcript, or ends in _gene.
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}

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
