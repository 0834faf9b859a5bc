{{ annotated_genes(source('raw', 'calls')) }}
