"""Readies the tumours' calls for dbt's filters."""

from oncomart.flows.fitting import Fitting, fit
from oncomart.warehouse.readers.genomes.somatic import prepared_tables

ROLE = "genomes.reference"


@fit(
    "matching and aligning calls",
    "genomes",
    reads=("raw.samples", "raw.call_labels", "raw.calls"),
    uses_settings=False,
    roles=(ROLE,),
)
def prepare_calls(fitting: Fitting) -> None:
    for table, rows in prepared_tables(fitting.connection, next(iter(fitting.files(ROLE)), None)):
        fitting.write(table, rows)
