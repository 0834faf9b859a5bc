{{ written_by(ref('fit_optional_studies')) }}
