sources:
  - name: raw
    tables:
      - name: transcript_rows
        description: >-
          One row per row of a BioMart export, or per gene, transcript or exon of an annotation.
          Positions count from 1 and include the end.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: source_gene, data_type: varchar}
          - {name: gene_start, data_type: bigint}
          - {name: gene_end, data_type: bigint}
          - {name: gc_content, data_type: double}
          - {name: transcript_count, data_type: bigint}
          - {name: transcript_id, data_type: varchar}
          - {name: transcript_length, data_type: bigint}
          - {name: exon, data_type: varchar}
          - {name: exon_start, data_type: bigint}
          - {name: exon_end, data_type: bigint}
          - {name: go_term, data_type: varchar}
