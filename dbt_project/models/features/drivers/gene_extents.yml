models:
  - name: gene_extents
    description: One row per protein-coding gene of the annotation, from its longest coding transcript.
    columns:
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - name: n_exons
        data_type: bigint
        description: "Its coding exons, or without a CDS all its exons."
      - {name: exon_length, data_type: bigint, description: The bases in those.}
      - name: coding_length
        data_type: bigint
        description: "The bases of its CDS, or without one an estimate."

unit_tests:
  - name: a_cds_counts_whole_and_an_end_exon_as_far_as_calls_show
    model: gene_extents
    given:
      - input: ref('coding_parts')
        format: csv
        rows: |
          gene_id,transcript_id,chrom,start_pos,end_pos,is_cds,has_intron_before,has_intron_after
          a,short,1,0,900,true,false,false
          a,long,1,0,3000,true,false,false
          b,only,1,0,1000,false,false,true
          b,only,1,2000,2700,false,true,true
          b,only,1,3000,9000,false,true,false
      - input: ref('mutation_genes')
        rows: [{gene_id: b, position: 3100}, {gene_id: b, position: 5100}]
    expect:
      rows:
        - {gene_id: a, n_exons: 1, exon_length: 3000, coding_length: 3000}
        - {gene_id: b, n_exons: 3, exon_length: 7700, coding_length: 3100}
