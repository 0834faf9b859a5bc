{{ written_by(ref('fit_peaks')) }}
