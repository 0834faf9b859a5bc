{{ written_by(ref('fit_full_model')) }}
