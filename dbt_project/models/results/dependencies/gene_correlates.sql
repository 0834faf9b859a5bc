{{ written_by(ref('fit_codependencies')) }}
