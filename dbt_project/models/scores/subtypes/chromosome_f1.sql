{{ written_by(ref('fit_chromosome_study')) }}
