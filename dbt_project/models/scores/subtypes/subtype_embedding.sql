{{ written_by(ref('fit_subtype_embedding')) }}
