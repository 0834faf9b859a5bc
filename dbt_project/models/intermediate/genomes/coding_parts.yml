models:
  - name: coding_parts
    description: >
      One row per coding stretch of each transcript of a protein-coding gene, or per exon where
      the annotation gives the gene no CDS.
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: own_symbol, description: The annotation's name for the gene.}
      - {name: transcript_id, description: The annotation's ID of the transcript.}
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - {name: start_pos, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, description: '{{ doc("end_pos") }}'}
      - {name: is_cds, description: Whether it is known to be coding throughout.}
      - {name: has_intron_before, description: Whether the transcript has a part at lower positions.}
      - {name: has_intron_after, description: Whether it has one at higher positions.}
