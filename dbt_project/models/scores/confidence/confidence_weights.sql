{{ written_by(ref('fit_confidence')) }}
