models:
  - name: mutation_genes
    description: >
      One row per coding or splice-site call of a sample, with its gene. Silent calls are here,
      though they are not in `mutations`.
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: position
        data_type: integer
        description: "The first changed base, counted from 1. For an insertion, the base before it."
      - {name: ref, data_type: varchar, description: "The reference's bases, or - for an insertion."}
      - {name: alt, data_type: varchar, description: "The tumour's bases, or - for a deletion."}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: consequence
        data_type: varchar
        description: A Sequence Ontology term, from the file or else as far as `annotation` can tell.
      - name: effect
        data_type: varchar
        description: >
          `silent`, `missense`, `inframe`, `truncating` (a stop, frameshift, splice site or lost
          start), or `unknown` where neither the file nor `annotation` tells.
      - {name: protein_change, data_type: varchar, description: "From the file, always with `p.`, such as `p.V600E`."}
      - {name: protein_position, data_type: integer, description: The first codon of the protein change.}
      - name: gene_source
        data_type: varchar
        description: "`file` if the file names the gene, `annotation` if its place does."

unit_tests:
  - name: the_file_names_the_gene_and_else_the_place_does
    model: mutation_genes
    given:
      - input: ref('call_genes')
        rows:
          - {gene_label: OLD, gene_id: 'HGNC:2', is_recognised: true}
          - {gene_label: b (5), gene_id: b, is_recognised: true}
          - {gene_label: REUSED, gene_id: z, is_recognised: true, chroms: ['9']}
          - {gene_label: 2-Sep, is_recognised: false}
          - {gene_label: ELSE, gene_id: 'SYMBOL:ELSE', is_recognised: false}
      - input: ref('coding_parts')
        format: csv
        rows: |
          gene_id,symbol,own_symbol,chrom,start_pos,end_pos,is_cds,has_intron_before,has_intron_after
          a,A,A,1,100,200,true,false,true
          a,A,A,1,100,201,true,false,true
          b,B,B,1,4096,5000,false,true,false
      - input: ref('judged_calls')
        format: csv
        rows: |
          chrom,position,ref,alt,consequence,impact,gene_label,protein_change,fault
          1,100,C,T,,,,,
          1,101,C,T,,,,,
          1,110,C,T,missense_variant,MODERATE,OLD,p.V600E,
          1,111,C,T,synonymous_variant,LOW,2-Sep,p.G12=,synonymous
          1,112,C,T,stop_gained,HIGH,A,,common
          1,113,C,T,intron_variant,MODIFIER,,,
          1,114,C,T,stop_gained,HIGH,REUSED,,
          1,120,CA,-,,,,,
          1,121,-,CAG,,,,,
          1,201,C,T,,,,,
          1,203,C,T,,,,,
          1,204,C,T,,,,,
          1,4095,C,T,,,,,
          1,4100,C,-,,,,,
          1,4090,CCCCCCCCC,-,,,,,
          1,4091,CC,-,,,,,
          1,5003,-,CAGCAG,inframe_insertion,MODERATE,,620_621insQQ,
          2,7,C,T,stop_gained,HIGH,b (5),p.*9Sext*2,
          2,8,C,T,missense_variant,MODERATE,ELSE,,
    expect:
      format: csv
      rows: |
        position,gene_id,consequence,effect,protein_position,gene_source
        101,a,coding_sequence_variant,unknown,,annotation
        110,HGNC:2,missense_variant,missense,600,file
        111,a,synonymous_variant,silent,12,annotation
        114,a,stop_gained,truncating,,annotation
        120,a,frameshift_variant,truncating,,annotation
        121,a,inframe_insertion,inframe,,annotation
        201,a,coding_sequence_variant,unknown,,annotation
        203,a,splice_site_variant,truncating,,annotation
        4095,b,splice_site_variant,truncating,,annotation
        4100,b,exon_variant,unknown,,annotation
        4090,b,splice_site_variant,truncating,,annotation
        5003,b,inframe_insertion,inframe,620,annotation
        7,b,stop_gained,truncating,9,file
        8,SYMBOL:ELSE,missense_variant,missense,,file
