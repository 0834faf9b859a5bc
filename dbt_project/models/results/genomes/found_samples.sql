{{ written_by(ref('fit_calls')) }}
