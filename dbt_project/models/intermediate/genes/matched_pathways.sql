{{ match_gene_sets(source('raw', 'pathway_members')) }}
