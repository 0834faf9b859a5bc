{{ written_by(ref('fit_paper_model')) }}
