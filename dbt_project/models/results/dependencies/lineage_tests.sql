{{ written_by(ref('fit_lineages')) }}
