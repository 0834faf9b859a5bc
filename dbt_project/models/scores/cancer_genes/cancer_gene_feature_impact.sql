{{ written_by(ref('fit_paper_model'), ref('fit_full_model')) }}
