{{ written_by(ref('fit_drugs')) }}
