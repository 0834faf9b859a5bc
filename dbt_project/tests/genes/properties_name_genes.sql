{{ unmatched_gene_files(ref('matched_properties'), 'gene_label', entry='file_index') }}
