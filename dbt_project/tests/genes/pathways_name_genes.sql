{{ unmatched_gene_files(ref('matched_pathways'), 'example') }}
