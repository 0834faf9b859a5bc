{{ written_by(ref('fit_tumour_calls')) }}
