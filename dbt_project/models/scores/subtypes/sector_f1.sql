{{ written_by(ref('fit_sector_study')) }}
