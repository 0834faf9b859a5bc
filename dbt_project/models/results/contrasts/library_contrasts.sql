{{ written_by(ref('fit_contrasts')) }}
