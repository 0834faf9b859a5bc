{{ written_by(ref('fit_biomarkers')) }}
