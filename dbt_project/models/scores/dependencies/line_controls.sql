{{ written_by(ref('fit_dependencies')) }}
