{{ written_by(ref('fit_read_counts')) }}
