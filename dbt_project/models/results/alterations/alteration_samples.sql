{{ written_by(ref('fit_alteration_samples')) }}
