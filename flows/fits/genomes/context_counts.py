"""Counts each tumour's substitutions by their neighbouring bases in the reference genome."""

from collections.abc import Callable
from itertools import product

import duckdb
import numpy as np
import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.assembly import build_of
from oncomart.warehouse.readers.genomes.reference import MAX_LOOKUPS, chromosome_sequences

# Another build disagrees in about three calls of four, and the right one in almost none.
MAX_DISAGREEING_SHARE = 0.1
# Fewer than this say nothing about the build.
MIN_DISAGREEING = 5

BASES = "ACGT"
UNKNOWN = len(BASES)
CODES = np.full(256, UNKNOWN, np.uint8)
CODES[list(BASES.encode())] = range(UNKNOWN)

SUBSTITUTIONS = """
    select sample_index, position, ascii(ref) as ref, ascii(alt) as alt
    from {calls}
    inner join (
        select sample_id, row_number() over (order by sample_id) - 1 as sample_index
        from core.samples
    ) using (sample_id)
    where chrom = '{chrom}' and ref in ('A', 'C', 'G', 'T') and alt in ('A', 'C', 'G', 'T')
"""
AUTOSOMES_WITH_CALLS = """
    select chrom from core.chromosomes
    where is_autosome and chrom in (select chrom from {calls})
"""


def context_name(before: str, ref: str, after: str, alt: str) -> str:
    """Such as `A[C>T]G`, read from the strand on which the changed base is C or T."""
    if ref in "AG":
        complement = dict(zip(BASES, reversed(BASES), strict=True))
        before, ref, after, alt = (complement[base] for base in (after, ref, before, alt))
    return f"{before}[{ref}>{alt}]{after}"


def contexts_of(
    connection: duckdb.DuckDBPyConnection,
    file: InputFile,
    skip: Callable[[str, str], None],
    calls: str = "core.mutations",
) -> pd.DataFrame:
    """`mutations` by `sample_id` and `context`, for one of the connection's tables of calls."""
    samples = connection.sql("select sample_id from core.samples order by all").df()["sample_id"]
    waiting = {
        chrom for (chrom,) in connection.sql(AUTOSOMES_WITH_CALLS.format(calls=calls)).fetchall()
    }
    n_wanted = len(waiting)
    # By sample, base before, reference's base, base after, the call's REF and its ALT.
    counts = np.zeros((len(samples), *[UNKNOWN + 1] * 3, UNKNOWN, UNKNOWN), np.int64)
    places = connection.sql(f"select chrom, position from {calls} limit {MAX_LOOKUPS + 1}")
    for chrom, letters in chromosome_sequences(file, places.to_arrow_reader().read_all()):
        sequence = np.frombuffer(letters, np.uint8)
        if chrom in waiting:
            waiting.remove(chrom)
            query = SUBSTITUTIONS.format(calls=calls, chrom=chrom)
            for batch in connection.sql(query).to_arrow_reader():
                sample, position, ref, alt = (column.to_numpy() for column in batch.columns)
                _check_reach(file, chrom, len(sequence), position.max(initial=0))
                bases = [_bases_at(sequence, position + offset) for offset in (-2, -1, 0)]
                np.add.at(counts, (sample, *bases, CODES[ref], CODES[alt]), 1)
    if waiting and len(waiting) == n_wanted:
        raise InputError(file.path, "it holds none of the chromosomes on which the calls lie.")
    if waiting:
        lacking = ", ".join(sorted(waiting, key=int))
        skip("contexts of some chromosomes", f"`reference` lacks chromosome {lacking}")

    agreeing = np.einsum("sbrarc->sbrac", counts[:, :, :UNKNOWN])
    n_compared = counts[:, :, :UNKNOWN].sum(axis=(1, 2, 3, 4, 5))
    _check_agreement(file, samples, n_compared - agreeing.sum(axis=(1, 2, 3, 4)), n_compared)
    usable = agreeing[:, :UNKNOWN, :, :UNKNOWN]
    if n_unusable := counts.sum() - usable.sum():
        reason = f"{n_unusable:,} substitutions disagree with `reference`, or lie beside an N"
        skip("contexts of some calls", reason)
    return _by_context(samples, usable)


def _bases_at(sequence: np.ndarray, index: np.ndarray) -> np.ndarray:
    is_inside = (index >= 0) & (index < len(sequence))
    return np.where(is_inside, CODES[sequence.take(index, mode="clip")], UNKNOWN)


def _check_reach(file: InputFile, chrom: str, length: int, last_position: int) -> None:
    if last_position > length or not length:
        raise InputError(
            file.path,
            f"chromosome {chrom} has {length:,} bases, but a call lies at {last_position:,}. "
            f"The file is cut off, or is not of build {build_of(file)}.",
        )


def _check_agreement(
    file: InputFile, samples: pd.Series, n_disagreeing: np.ndarray, n_compared: np.ndarray
) -> None:
    """Each sample is also checked alone, since one file of another build hides in a cohort."""
    groups = [("the cohort", n_disagreeing.sum(), n_compared.sum())]
    groups += zip("sample " + samples, n_disagreeing, n_compared, strict=True)
    for name, n_wrong, n_all in groups:
        if n_wrong >= MIN_DISAGREEING and n_wrong > MAX_DISAGREEING_SHARE * n_all:
            raise InputError(
                file.path,
                f"the REF allele of {n_wrong:,} of the {n_all:,} substitutions of {name} disagrees "
                f"with this reference. The calls and the reference must both be of build "
                f"{build_of(file)}.",
            )


def _by_context(samples: pd.Series, counts: np.ndarray) -> pd.DataFrame:
    changes = list(product(BASES, repeat=4))
    frame = pd.DataFrame(
        counts.reshape(len(samples), len(changes)).T,
        index=pd.Index([context_name(*change) for change in changes], name="context"),
        columns=pd.Index(samples, name="sample_id"),
    )
    is_change = [ref != alt for _, ref, _, alt in changes]
    return frame[is_change].groupby("context").sum().stack().reset_index(name="mutations")
