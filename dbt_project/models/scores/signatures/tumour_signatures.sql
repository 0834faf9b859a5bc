select
    spectra.sample_id,
    spectra.subtype,
    spectra.n_substitutions,
    fits.leading_signature,
    fits.leading_share,
    fits.leading_cause,
    fits.cosine,
    fits.expected_cosine,
    fits.fits_poorly,
    fits.artefact_share,
    fits.is_artefact,
    spectra.reason
from {{ ref('judged_spectra') }} as spectra
left join {{ ref('spectrum_fits') }} as fits on spectra.sample_id = fits.sample_id
order by spectra.sample_id
