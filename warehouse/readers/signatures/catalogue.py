"""The role `signatures`: COSMIC's matrix of single-base substitution signatures, or one like it."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.role import Role, Signature, When
from oncomart.warehouse.readers.signatures.spectra import (
    CONTEXTS,
    EXOME,
    GENOME,
    given_assay,
    label_columns,
    read_spectra,
)
from oncomart.warehouse.readers.tables import Column, find_columns, read_columns

LIST_COLUMNS = (Column("subtype"), Column("signature", ("signature", "signatures")))
# Published matrices are rounded, so a signature's sum may be this far from 1.
SUM_TOLERANCE = 0.05
# Exons are about three times as rich in CpG as the genome. This flat signature therefore shows
# which of the two a matrix describes, whatever the file is called.
FLAT_SIGNATURE, EXOME_CPG_SHARE = "SBS5", 0.11


def check_signatures(file: InputFile) -> object:
    if lists := file.options.get("by_subtype"):
        find_columns(lists, LIST_COLUMNS)
    return given_assay(file), label_columns(file.path)


def read_signatures(file: InputFile, sink: Sink) -> None:
    profiles = read_spectra(file.path, sink)
    sums = profiles.sum(axis=1)
    whole = 100 if np.isclose(sums.median(), 100, rtol=SUM_TOLERANCE) else 1
    for name, total in sums[~np.isclose(sums, whole, rtol=SUM_TOLERANCE)].items():
        problem = f"{name!r} sums to {total:.4g}, but a signature sums to 1."
        raise InputError(file.path, f"{problem} Tumours' counts belong under `contexts`.")
    profiles = profiles.div(sums, axis=0)
    artefacts = file.options.get("artefacts", [])
    for name in artefacts:
        if name not in profiles.index:
            problem = f"`artefacts` names {name!r}, which is no signature of this file."
            raise InputError(file.path, f"{problem} {suggestion(name, list(profiles.index))}")
    rows = {
        "signature": profiles.index,
        "assay": given_assay(file) or _apparent_assay(file, profiles),
        "is_artefact": profiles.index.isin(artefacts),
        "profile": list(profiles.to_numpy()),
    }
    sink.write("raw.signature_profiles", pd.DataFrame(rows))
    if "by_subtype" in file.options:
        sink.write("raw.signature_lists", _lists(file, list(profiles.index)))


def _apparent_assay(file: InputFile, profiles: pd.DataFrame) -> str:
    if FLAT_SIGNATURE in profiles.index:
        at_cpg = [context for context in CONTEXTS if context[2] + context[-1] == "CG"]
        is_exome = profiles[at_cpg].sum(axis=1)[FLAT_SIGNATURE] > EXOME_CPG_SHARE
    else:
        is_exome = EXOME in file.path.name.lower()
    return EXOME if is_exome else GENOME


def _lists(file: InputFile, known: Collection[str]) -> pd.DataFrame:
    """One row per subtype and signature. A cell may name several signatures."""
    path, pairs = file.options["by_subtype"], set()
    for batch in read_columns(path, LIST_COLUMNS):
        for row in batch.to_pylist():
            if not (row["subtype"] and row["signature"]):
                raise InputError(path, "the row needs a subtype and a signature.", row["line"])
            cell = row["signature"]
            for name in [cell] if cell in known else cell.replace(",", " ").split():
                if name not in known:
                    problem = f"{name!r} is no signature of {file.path.name}."
                    raise InputError(path, f"{problem} {suggestion(name, [*known])}", row["line"])
                pairs.add((row["subtype"], name))
    if not pairs:
        raise InputError(path, "the table has a header but no rows.")
    return pd.DataFrame(sorted(pairs), columns=["subtype", "signature"])


ROLES = (
    Role(
        "genomes.signatures",
        "COSMIC's mutational signatures, to find which are active in each tumour",
        writes=("raw.signature_profiles", "raw.signature_lists"),
        read=read_signatures,
        check=check_signatures,
        shape="list",
        options={"assay": "text", "by_subtype": "file", "artefacts": "list"},
        signatures=[
            Signature(
                "Mutational signatures",
                [When(text=r'^"?(A\[C>A\]A|C>A"?[\t,;]"?ACA)\b.*[\t,;]0[.,]0\d*[1-9]')],
                rank=31,
            ),
        ],
    ),
)
