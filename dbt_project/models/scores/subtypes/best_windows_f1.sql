{{ written_by(ref('fit_best_windows')) }}
