{{ written_by(ref('fit_associations')) }}
