{{ written_by(ref('fit_consistency')) }}
