{{ written_by(ref('fit_centralities')) }}
