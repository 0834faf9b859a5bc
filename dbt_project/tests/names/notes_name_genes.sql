{{ unmatched_gene_files(ref('matched_notes'), 'gene_label', entry='file_index') }}
