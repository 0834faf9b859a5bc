{{ written_by(ref('fit_signatures')) }}
