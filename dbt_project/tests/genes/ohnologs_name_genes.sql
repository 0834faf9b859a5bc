{{ unmatched_gene_files(
    ref('matched_ohnologs'), 'pair_label', 'coalesce(first_id, second_id) is not null'
) }}
