{{ unmatched_gene_files(ref('matched_interactions'), 'pair_label', 'is_matched') }}
