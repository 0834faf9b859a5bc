models:
  - name: gene_loci
    description: >
      One row per protein-coding gene of the annotation, from the start to the end of its
      transcripts.
    columns:
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}
      - name: strand
        data_type: varchar
        description: >
          `+` or `-`. NULL if the annotation gives none, and then no fusion of the gene is found in
          structural variants.
