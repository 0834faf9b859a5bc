{{ written_by(ref('fit_gene_sets')) }}
