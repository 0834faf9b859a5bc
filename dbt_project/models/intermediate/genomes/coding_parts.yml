models:
  - name: coding_parts
    description: >
      One row per coding stretch of each transcript of a protein-coding gene, or per exon where
      the annotation gives the gene no CDS.
    columns:
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: own_symbol, data_type: varchar, description: The annotation's name for the gene.}
      - name: transcript_id
        data_type: varchar
        description: The annotation's ID of the transcript.
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}
      - name: is_cds
        data_type: boolean
        description: Whether it is known to be coding throughout.
      - name: has_intron_before
        data_type: boolean
        description: Whether the transcript has a part at lower positions.
      - name: has_intron_after
        data_type: boolean
        description: Whether it has one at higher positions.
