{{ written_by(ref('fit_norm_lrt')) }}
