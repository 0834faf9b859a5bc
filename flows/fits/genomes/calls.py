"""Readies the tumours' calls for dbt's filters."""

from oncomart.flows.fits.fitting import Fitting
from oncomart.warehouse.readers.genomes.somatic import prepared_tables

ROLE = "genomes.reference"


def prepare_calls(fitting: Fitting) -> None:
    for table, rows in prepared_tables(fitting.connection, next(iter(fitting.files(ROLE)), None)):
        fitting.write(table, rows)
