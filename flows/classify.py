"""Calls the subtype of new tumours, with a release's own filters and stored model."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa

from oncomart.flows.fits.genomes.context_counts import contexts_of
from oncomart.flows.fits.subtypes import tumours
from oncomart.flows.signatures import tumour_signatures
from oncomart.ml.subtypes.storage import from_bytes
from oncomart.ml.subtypes.tumour_features import CONTEXTS, GIVEN, GIVEN_CONTEXTS, describe
from oncomart.ml.subtypes.verdicts import Judge, Verdicts
from oncomart.warehouse.build.inline import MemorySink, run_models
from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.quoting import literal
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.build_evidence import refuse_other_build
from oncomart.warehouse.readers.genomes.liftover import CHAINS, OTHER, read_chain
from oncomart.warehouse.readers.genomes.reference import check_reference
from oncomart.warehouse.readers.genomes.samples import read_sample_features
from oncomart.warehouse.readers.genomes.somatic import somatic_calls
from oncomart.warehouse.store.home import DamagedError, Home
from oncomart.warehouse.store.seal import SEAL, damage

AnyPath = str | PathLike[str]

# A tumour is of a trained donor if it has a sample's name, or five calls and a fifth of its own.
_FOLDS = """
    with shared as (
        select new.sample_id, known.sample_id as known_id, count(*) as n_shared
        from core.mutations as new
        inner join release.core.mutations as known using (chrom, position, ref, alt)
        group by all
    ),
    matches as (
        select sample_id, known_id, n_shared from shared
        inner join features.sample_axis using (sample_id)
        where n_shared >= greatest(5, n_calls / 5)
        union all
        select sample_id, sample_id, 'inf'::double from core.samples
    )
    select matches.sample_id, first(calls.fold order by n_shared desc, known_id) as fold
    from matches inner join release.scores.subtype_calls as calls on known_id = calls.sample_id
    where calls.fold is not null or known_id = matches.sample_id
    group by all
"""


@dataclass(frozen=True)
class Classification(Verdicts):
    mutations: pd.DataFrame
    """The kept calls, as in `core.mutations`."""
    dropped: pd.DataFrame
    """`n_rows` for each `reason` that calls were left out for."""
    notes: list[str]
    signatures: pd.DataFrame
    """One row per tumour and mutational signature found in it, if the release has any."""


def classify(
    files: AnyPath | Iterable[AnyPath],
    home: AnyPath | None = None,
    *,
    chain: AnyPath | None = None,
    sample: str | None = None,
    normal: str | None = None,
    sample_features: AnyPath | None = None,
    reference: AnyPath | None = None,
    contexts: AnyPath | None = None,
) -> Classification:
    """Each tumour of these VCF or MAF files: its subtype, or the reason for no call.

    Nothing is written. A tumour of a donor that the release trained on is called by a model that
    never saw that donor.
    """
    database = Home(None if home is None else Path(home)).database()
    models, notes = database.with_name("models"), list[str]()
    # Without a folder to spill into, DuckDB leaves nothing of a patient's calls on the disk.
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        connection.execute(f"attach {literal(database)} as release (read_only)")
        record = _read_record(connection, models)
        reading = tumours.Reading.model_validate_json((models / tumours.READING).read_bytes())
        fasta = _reference(reference, reading, notes)
        options: dict[str, Any] = {"sample": sample, "normal": normal, "passes": reading.passes}
        if chain:
            read_chain(chain_file := _file("chain", chain, reading.build), MemorySink(connection))
            options |= {"chain": chain_file.path, "likely_build": OTHER[reading.build]}
        paths = [files] if isinstance(files, str | PathLike) else list(files)
        dropped = _read_calls(connection, record, reading, paths, options, fasta, notes)

        def query(sql: str) -> pd.DataFrame:
            return connection.sql(sql).df()

        samples = query("from features.sample_axis order by sample_index")
        ids = samples["sample_id"]
        tables = _given_tables(connection, record, sample_features, ids, notes)
        if fasta:
            counts = contexts_of(connection, fasta, lambda step, reason: notes.append(reason))
            counts = counts.rename(columns={"context": "feature", "mutations": "value"})
            tables[CONTEXTS] = tumours.wide(counts, ids)
        tables = {
            name: t[record.columns[name]] for name, t in tables.items() if name in record.columns
        }
        calls, genes = tumours.read_calls(query, record.assay, tables)
        folds = query(_FOLDS).set_index("sample_id")["fold"].reindex(ids).fillna(-1).to_numpy(int)
        mutations = query("from core.mutations order by all")
        matrix = _file("contexts", contexts, reading.build) if contexts else None
        signatures = tumour_signatures(connection, models, fasta, matrix)

    judge = Judge(samples, record.assay, record.settings, genes.to_numpy())
    described, parts = describe(calls), []
    for fold in np.unique(folds):
        model = from_bytes((models / tumours.model_file(fold)).read_bytes())
        parts.append(judge(model, described, np.flatnonzero(folds == fold)))
    if n_known := (folds >= 0).sum():
        notes.append(f"{n_known:,} of a donor in the release: called by a model trained without it")
    verdicts = Verdicts.joined(parts)
    verdicts = replace(verdicts, calls=verdicts.calls.drop(columns="is_eligible"))
    return Classification(
        **vars(verdicts), mutations=mutations, dropped=dropped, notes=notes, signatures=signatures
    )


def _reference(
    given: AnyPath | None, reading: tumours.Reading, notes: list[str]
) -> InputFile | None:
    if not given and reading.reference and not Path(reading.reference).is_file():
        notes.append(f"called without contexts, since {reading.reference} is gone. See --reference")
    elif path := given or reading.reference:
        check_reference(fasta := _file("reference", path, reading.build))
        return fasta
    return None


def _read_record(connection: duckdb.DuckDBPyConnection, models: Path) -> tumours.Record:
    if (models.parent / SEAL).exists() and (fault := damage(models.parent, "models/subtypes/")):
        raise DamagedError(models.parent, fault)
    if (models / tumours.RECORD).exists():
        return tumours.Record.model_validate_json((models / tumours.RECORD).read_bytes())
    skipped = "select reason from release.meta.skipped where step = 'tumour_calls'"
    for (reason,) in connection.sql(skipped).fetchall():
        raise OncomartError(f"this release has no model of subtypes: {reason}")
    raise OncomartError("this release stores no model of subtypes. Refresh it to classify tumours")


def _file(role: str, path: AnyPath, build: str, index: int = 0, **options: object) -> InputFile:
    if not (found := Path(path).expanduser()).is_file():
        problem = "this is a folder. Name the files in it." if found.is_dir() else "no such file."
        raise InputError(found, problem)
    given = {key: value for key, value in options.items() if value is not None}
    return InputFile(f"genomes.{role}", found, str(path), None, index, {"build": build, **given})


def _read_calls(
    connection: duckdb.DuckDBPyConnection,
    record: tumours.Record,
    reading: tumours.Reading,
    paths: list[AnyPath],
    options: dict[str, Any],
    fasta: InputFile | None,
    notes: list[str],
) -> pd.DataFrame:
    """Build `core.mutations` and the model's tables from the files. Returns what was left out."""
    if not paths:
        raise OncomartError("name at least one VCF or MAF file")
    files = [
        _file("mutations", path, reading.build, index, **options)
        for index, path in enumerate(dict.fromkeys(paths))
    ]
    found = somatic_calls(files, record.settings.max_population_af, fasta)
    notes += found.warnings
    if not found.samples:
        raise InputError(files[0].path, "it holds no tumour. Name the sample with --sample.")
    connection.execute("create schema intermediate; create schema core")
    connection.from_arrow(found.calls).create("intermediate.judged_calls")
    connection.from_arrow(pa.table({"sample_id": found.samples})).create("core.samples")
    for table in ("core.sectors", "core.chromosomes", "core.genome_genes"):
        connection.execute(f"create view {table} as from release.{table}")
    run_models(
        connection, [table.split(".")[1] for table in tumours.TABLES], {"build": reading.build}
    )
    advice = f"Convert them with --chain {CHAINS[reading.build]}"
    refuse_other_build(
        connection, reading.build, "core.mutations", "release.core.mutations", advice
    )
    faults = (
        "select fault, count(*) from intermediate.judged_calls where fault is not null group by all"
    )
    dropped = sorted([*found.dropped.items(), *connection.sql(faults).fetchall()])
    return pd.DataFrame([row for row in dropped if row[1]], columns=["reason", "n_rows"])


def _given_tables(
    connection: duckdb.DuckDBPyConnection,
    record: tumours.Record,
    path: AnyPath | None,
    ids: pd.Series,
    notes: list[str],
) -> dict[str, pd.DataFrame]:
    if path is None:
        return {}
    file, names = _file("sample_features", path, build=""), {GIVEN, GIVEN_CONTEXTS}
    wanted = {name: columns for name, columns in record.columns.items() if name in names}
    if not wanted:
        raise InputError(file.path, "the release was trained without `sample_features`.")
    read_sample_features(file, MemorySink(connection))
    table = tumours.wide(connection.sql("from raw.sample_feature_values").df(), ids)
    if lacking := [c for columns in wanted.values() for c in columns if c not in table]:
        raise InputError(
            file.path, f"it lacks {len(lacking)} trained features, such as {lacking[0]!r}."
        )
    if n_without := table.isna().all(axis=1).sum():
        notes.append(f"{n_without:,} not in {path}: called by a model trained without features")
    return dict.fromkeys(wanted, table)
