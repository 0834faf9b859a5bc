"""Predicts the subtype of new tumours, with a release's own filters and model."""

from collections.abc import Iterable, Mapping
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
from oncomart.flows.retraining import read_panel, retrain
from oncomart.flows.signatures import tumour_signatures
from oncomart.ml.subtypes.explanations import Atlas
from oncomart.ml.subtypes.panels import cut_to_panel
from oncomart.ml.subtypes.sources import (
    CONTEXTS,
    FUSIONS,
    GENE_COPIES,
    GIVEN,
    GIVEN_CONTEXTS,
    JUNCTIONS,
    SEGMENTS,
)
from oncomart.ml.subtypes.storage import from_bytes
from oncomart.ml.subtypes.tumour_features import Calls, describe
from oncomart.ml.subtypes.verdicts import Judge, Verdicts
from oncomart.warehouse.build.inline import MemorySink, run_models
from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.quoting import literal
from oncomart.warehouse.readers.alterations.new_tumours import alterations_of
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.build_evidence import refuse_other_build
from oncomart.warehouse.readers.genomes.liftover import CHAINS, OTHER, read_chain
from oncomart.warehouse.readers.genomes.reference import check_reference
from oncomart.warehouse.readers.genomes.samples import read_sample_features
from oncomart.warehouse.readers.genomes.somatic import somatic_calls
from oncomart.warehouse.store.home import DamagedError, Home
from oncomart.warehouse.store.seal import SEAL, damage

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]

# What the model can take from the files of each role.
_SOURCES_OF = {
    "copy_number": {SEGMENTS, GENE_COPIES},
    "fusions": {FUSIONS},
    "structural_variants": {JUNCTIONS, FUSIONS},
}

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
    """`n_rows` for each `reason` that rows of the files were left out for."""
    notes: list[str]
    signatures: pd.DataFrame
    """One row per tumour and mutational signature found in it, if the release has any."""


@dataclass(frozen=True)
class _NewTumours:
    samples: pd.DataFrame
    """With each one's `fold` in the release, or -1."""
    calls: Calls
    atlas: Atlas
    has_events: bool


def classify(
    files: Paths,
    home: AnyPath | None = None,
    *,
    chain: AnyPath | None = None,
    sample: str | None = None,
    normal: str | None = None,
    sample_features: AnyPath | None = None,
    reference: AnyPath | None = None,
    contexts: AnyPath | None = None,
    panel: AnyPath | None = None,
    copy_number: Paths = (),
    fusions: Paths = (),
    structural_variants: Paths = (),
    consequences: Mapping[str, str] | None = None,
    statuses: Mapping[str, str] | None = None,
    alleles: Mapping[str, str] | None = None,
    passes: str | Iterable[str] = (),
) -> Classification:
    """Each tumour of these VCF or MAF files: its subtype, or the reason that it gets none.

    Nothing is written. A tumour of a donor that the release trained on is classified by a model
    that never saw that donor. With a `panel`, the model is first trained on that panel's genes.
    The last four options say what the files' own words mean, as they do in a manifest.
    """
    database = Home(None if home is None else Path(home)).database()
    models, notes = database.with_name("models"), list[str]()
    # Without a folder to spill into, DuckDB leaves nothing of a patient's calls on the disk.
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        connection.execute(f"attach {literal(database)} as release (read_only)")
        record = _read_record(connection, models)
        reading = tumours.Reading.model_validate_json((models / tumours.READING).read_bytes())
        build, fasta = reading.build, _reference(reference, reading, notes)
        options: dict[str, Any] = {}
        if chain:
            read_chain(chain_file := _file("chain", chain, build), MemorySink(connection))
            options |= {"chain": chain_file.path, "likely_build": OTHER[build]}
        regions = read_panel(connection, _file("panels", panel, build), notes) if panel else None
        passing = [*reading.passes, *([passes] if isinstance(passes, str) else passes)]
        options |= {"sample": sample, "normal": normal, "passes": passing}
        given = zip(_SOURCES_OF, (copy_number, fusions, structural_variants), strict=True)
        # A table of many tumours' rearrangements is taken to list all that were tested.
        named = options | {"tested": "named"}
        events = [file for role, paths in given for file in _files(role, paths, build, named)]
        _refuse_untrained(events, record)

        words = {"consequences": consequences, "statuses": statuses, "alleles": alleles}
        call_files = _files("mutations", files, build, options | words)
        dropped = _read_calls(connection, record, build, call_files, fasta, notes)
        if events:
            dropped += _read_events(connection, database, events, notes)
        new = _describe(connection, record, sample_features, fasta, bool(events), notes)
        mutations = connection.sql("from core.mutations order by all").df()
        matrix = _file("contexts", contexts, build) if contexts else None
        signatures = tumour_signatures(connection, models, fasta, matrix)

    verdicts = _judge(database, record, new, regions, notes)
    return Classification(
        **vars(replace(verdicts, calls=verdicts.calls.drop(columns="is_eligible"))),
        mutations=mutations,
        dropped=pd.DataFrame(
            sorted(row for row in dropped if row[1]), columns=["reason", "n_rows"]
        ),
        notes=notes + record.warnings,
        signatures=signatures,
    )


def _describe(
    connection: duckdb.DuckDBPyConnection,
    record: tumours.Record,
    sample_features: AnyPath | None,
    fasta: InputFile | None,
    has_events: bool,
    notes: list[str],
) -> _NewTumours:
    def query(sql: str) -> pd.DataFrame:
        return connection.sql(sql).df()

    samples = query("select *, false as is_panel from features.sample_axis order by sample_index")
    ids = samples["sample_id"]
    tables = _given_tables(connection, record, sample_features, ids, notes)
    if fasta:
        counts = contexts_of(connection, fasta, lambda step, reason: notes.append(reason))
        counts = counts.rename(columns={"context": "feature", "mutations": "value"})
        tables[CONTEXTS] = tumours.wide(counts, ids)
    tables = {name: t[record.columns[name]] for name, t in tables.items() if name in record.columns}
    calls, atlas = tumours.read_calls(query, tables)
    if has_events:
        calls, atlas = tumours.with_events(query, calls, atlas)
    folds = query(_FOLDS).set_index("sample_id")["fold"].reindex(ids).fillna(-1).to_numpy(int)
    samples = tumours.mark_panels(samples, calls, atlas).assign(fold=folds)
    return _NewTumours(samples, calls, atlas, has_events)


def _judge(
    database: Path,
    record: tumours.Record,
    new: _NewTumours,
    panel: np.ndarray | None,
    notes: list[str],
) -> Verdicts:
    samples, calls, assay = new.samples, new.calls, record.assay
    folds = sorted(set(samples["fold"]))
    if panel is not None:
        samples, calls = cut_to_panel(samples, calls, *panel)
        if n_outside := len(new.calls.rows) - len(calls.rows):
            notes.append(
                f"{n_outside:,} of {len(new.calls.rows):,} calls are not used, since they lie "
                "outside the panel's coding regions"
            )
    if is_outdated := record.version != tumours.MODEL_VERSION:
        notes.append(
            "the release's model is of an earlier version, so one was trained from its tables. "
            "Refresh the release to store it"
        )
    if panel is not None or is_outdated:
        inputs: dict[str, Any] = {"tables": calls.tables.keys(), "has_events": new.has_events}
        assay, models = retrain(database, record.settings, folds, panel=panel, **inputs)
    else:
        folder = database.with_name("models")
        models = {f: from_bytes((folder / tumours.model_file(f)).read_bytes()) for f in folds}

    if n_known := (samples["fold"] >= 0).sum():
        notes.append(
            f"{n_known:,} of a donor in the release: classified by a model trained without it"
        )
    judge = Judge(samples, assay, record.settings.rules, new.atlas)
    described = describe(assay.on_target(calls))
    return Verdicts.joined(
        [judge(models[f], described, np.flatnonzero(samples["fold"] == f)) for f in folds]
    )


def _reference(
    given: AnyPath | None, reading: tumours.Reading, notes: list[str]
) -> InputFile | None:
    if not given and reading.reference and not Path(reading.reference).is_file():
        notes.append(f"contexts are not used, since {reading.reference} is gone. See --reference")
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


def _files(role: str, given: Paths, build: str, options: Mapping[str, object]) -> list[InputFile]:
    paths = [given] if isinstance(given, str | PathLike) else dict.fromkeys(given)
    return [_file(role, path, build, index, **options) for index, path in enumerate(paths)]


def _refuse_untrained(files: list[InputFile], record: tumours.Record) -> None:
    for file in files:
        role = file.role.removeprefix("genomes.")
        if _SOURCES_OF[role].isdisjoint(record.sources):
            raise InputError(file.path, f"the release's model was trained without `{role}`.")


def _read_calls(
    connection: duckdb.DuckDBPyConnection,
    record: tumours.Record,
    build: str,
    files: list[InputFile],
    fasta: InputFile | None,
    notes: list[str],
) -> list[tuple[str, int]]:
    """Build `core.mutations` and the model's tables from the files. Returns what was left out."""
    if not files:
        raise OncomartError("name at least one VCF or MAF file")
    found = somatic_calls(files, record.settings.max_population_af, fasta)
    notes += found.warnings
    if not found.samples:
        raise InputError(files[0].path, "it holds no tumour. Name the sample with --sample.")
    connection.execute("create schema intermediate; create schema core")
    connection.from_arrow(found.calls).create("intermediate.judged_calls")
    connection.from_arrow(pa.table({"sample_id": found.samples})).create("core.samples")
    for table in ("core.sectors", "core.chromosomes", "core.genome_genes"):
        connection.execute(f"create view {table} as from release.{table}")
    run_models(connection, (*tumours.CALL_MODELS, "call_counts"), {"build": build})
    advice = f"Convert them with --chain {CHAINS[build]}"
    refuse_other_build(connection, build, "core.mutations", "release.core.mutations", advice)
    faults = """
        select reason, sum(n_rows) from intermediate.call_counts
        where fault is not null group by reason
    """
    return [*found.dropped.items(), *connection.sql(faults).fetchall()]


def _read_events(
    connection: duckdb.DuckDBPyConnection, database: Path, files: list[InputFile], notes: list[str]
) -> list[tuple[str, int]]:
    """Build the model's tables of copy number and rearrangements. Returns what was left out."""
    samples = [name for (name,) in connection.sql("from core.samples").fetchall()]
    found = alterations_of(files, samples, database)
    notes += found.warnings
    for name, table in found.tables.items():
        connection.from_arrow(table).create(name)
    for name in ("core.gene_loci", "core.chromosome_arms"):
        connection.execute(f"create view {name} as from release.{name}")
    run_models(connection, tumours.EVENT_MODELS, {})
    return list(found.dropped.items())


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
        notes.append(f"{n_without:,} not in {path}: classified without features")
    return dict.fromkeys(wanted, table)
