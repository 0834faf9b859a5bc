{{ unmatched_gene_files(ref('matched_paralogs'), 'gene_label', 'reason is null') }}
