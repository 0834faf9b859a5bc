{{ unmatched_gene_files(ref('matched_publications'), 'gene_label') }}
