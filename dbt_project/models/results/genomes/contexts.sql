{{ written_by(ref('fit_contexts')) }}
