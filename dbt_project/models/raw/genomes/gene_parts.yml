sources:
  - name: raw
    tables:
      - name: gene_parts
        description: One row per gene, transcript, exon or CDS of the annotation (0-based, half-open).
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: symbol, data_type: varchar}
          - {name: biotype, data_type: varchar}
          - {name: transcript_id, data_type: varchar}
          - {name: transcript_biotype, data_type: varchar}
          - {name: feature, data_type: varchar}
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
          - {name: strand, data_type: varchar}
