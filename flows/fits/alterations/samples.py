"""Gives each tumour of the files of alterations its sample."""

from oncomart.flows.fits.fitting import Fitting
from oncomart.warehouse.readers.alterations.matching import matched_samples


def match_samples(fitting: Fitting) -> None:
    sheet = fitting.connection.sql("select sample_id, donor_id from intermediate.listed_samples")
    matches = matched_samples(fitting.connection, dict(sheet.fetchall()))
    fitting.write("results.alteration_samples", matches)
