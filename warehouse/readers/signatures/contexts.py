"""The role `contexts`: each tumour's substitutions, counted by their neighbouring bases."""

import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.signatures.spectra import given_assay, label_columns, read_spectra


def check_contexts(file: InputFile) -> object:
    return given_assay(file), label_columns(file.path)


def read_contexts(file: InputFile, sink: Sink) -> None:
    counts = read_spectra(file.path, sink)
    if (counts % 1).any(axis=None):
        problem = "it holds fractions. Give numbers of mutations, not shares or signatures."
        raise InputError(file.path, problem)
    rows = {
        "sample_label": counts.index,
        "assay": given_assay(file),
        "counts": list(counts.to_numpy(int)),
    }
    sink.write("raw.context_counts", pd.DataFrame(rows))


ROLES = (
    Role(
        "genomes.contexts",
        "each tumour's substitutions in 96 contexts, to fit signatures to",
        writes=("raw.context_counts",),
        read=read_contexts,
        check=check_contexts,
        shape="list",
        options=texts("assay"),
        signatures=[
            Signature(
                "Matrix of mutation contexts",
                [When(text=r'^"?(A\[C>A\]A|C>A"?[\t,;]"?ACA)"?([\t,;]\d+(\.0)?)+\r?$')],
                rank=30,
            ),
        ],
    ),
)
