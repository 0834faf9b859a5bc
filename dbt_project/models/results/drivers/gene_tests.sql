{{ written_by(ref('fit_driver_genes')) }}
