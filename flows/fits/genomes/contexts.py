"""What the calls are held against: their build, and the reference genome's bases."""

import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.genomes.context_counts import contexts_of
from oncomart.flows.fits.subtypes import tumours
from oncomart.ml.common import TooLittleDataError
from oncomart.warehouse.readers.genomes.assembly import build_of
from oncomart.warehouse.readers.genomes.build_evidence import refuse_other_build

CALLS, REFERENCE = "genomes.mutations", "genomes.reference"


def check_build(fitting: Fitting) -> None:
    """Refuses tumours of another build, and stores how to read a new one."""
    files = fitting.files(CALLS)
    build = build_of(files[0])
    advice = "Add `genomes.chain`, and give their file the option `build`"
    refuse_other_build(fitting.connection, build, "core.mutations", "core.mutations", advice)
    reading = tumours.Reading(
        build=build,
        passes=sorted(set.intersection(*(set(file.options.get("passes", ())) for file in files))),
    )
    fitting.save(tumours.READING, reading.model_dump_json(indent=1).encode())


def count_contexts(fitting: Fitting) -> dict[str, pd.DataFrame]:
    if not fitting.files(REFERENCE):
        raise TooLittleDataError("the manifest names no `reference`")
    (file,) = fitting.files(REFERENCE)
    return {"results.contexts": contexts_of(fitting.connection, file, fitting.skip)}
