{{ unmatched_gene_files(ref('matched_gene_sets'), 'example') }}
