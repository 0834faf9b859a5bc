{{ unmatched_gene_files(ref('matched_labels'), 'gene_label') }}
