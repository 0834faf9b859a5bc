{{ written_by(ref('fit_diseases')) }}
