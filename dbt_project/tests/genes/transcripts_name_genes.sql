{{ unmatched_gene_files(ref('matched_transcripts'), 'gene_label') }}
