{{ written_by(ref('fit_predictability')) }}
