{{ match_gene_sets(source('raw', 'gene_set_rows')) }}
