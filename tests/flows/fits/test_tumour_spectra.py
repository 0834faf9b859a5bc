"""Which counts a tumour's signatures are fitted to, and when they are not fitted at all."""

import duckdb
import pandas as pd
import pytest

from oncomart.flows.fits.signatures.spectra import SECOND, UNLISTED, gather, judged
from oncomart.warehouse.build.inline import declare_source, run_models
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.signatures.spectra import CONTEXTS

TUMOUR = "TCGA-AA-0001-01A-11D-A100-08"
NO_FEATURES = pd.DataFrame(columns=["sample_id", "feature", "value"])


def cohort(sectors, given):
    """Each sample has 30 calls in its sector. `given` is each label's count in every context."""
    db = duckdb.connect()
    db.execute("create schema core; create table core.samples (sample_id text, sector text)")
    db.executemany("insert into core.samples values (?, ?)", list(sectors.items()))
    db.execute("create table core.mutations as select *, '1' as chrom from core.samples, range(30)")
    db.execute("alter table core.samples drop sector")
    declare_source(db, "raw.context_counts")
    for label, count in given.items():
        db.execute("insert into raw.context_counts values ('f', ?, null, ?)", [label, [count] * 96])
    return db


def test_the_best_source_gives_the_counts_and_shares_are_no_counts():
    other_aliquots = {TUMOUR.replace("A100", "A101"): 2, "TCGA-AA-0001-01B-21W-Z999-09": 7}
    db = cohort(dict.fromkeys([TUMOUR, "counted", "shares"], "dark"), other_aliquots | {"X": 9})
    values = {TUMOUR: 5, "counted": 3, "shares": 1 / 96}
    rows = [(sample, context, value) for sample, value in values.items() for context in CONTEXTS]
    drops = []
    features = pd.DataFrame(rows, columns=NO_FEATURES.columns)
    spectra = gather(db, features, None, lambda reason, _: drops.append(reason))
    assert list(spectra[CONTEXTS[0]].fillna(-1)) == [2, 3, -1]
    assert drops == [UNLISTED, SECOND]
    assert judged(spectra, ["genome"]).loc["shares", "reason"].startswith("no counts")


def test_a_tumour_is_not_fitted_with_the_signatures_of_another_assay():
    sectors = {"coding calls of a genome": "exonic", "exome": "exonic", "genome": "dark"}
    db = cohort(sectors | {"sparse": "dark"}, dict(zip(sectors, (50, 1, 1), strict=True)))
    db.execute("insert into raw.context_counts values ('f', 'sparse', null, ?)", [[1, 0] * 48])
    spectra = gather(db, NO_FEATURES, None, print)

    def reasons(*assays):
        return [r.partition(":")[0] for r in judged(spectra, [*assays])["reason"].fillna("")]

    assert reasons("genome") == ["", "another assay", "", "too few substitutions"]
    assert reasons("exome") == ["another assay", "", "another assay", "too few substitutions"]
    assert reasons("exome", "genome") == ["", "", "", "too few substitutions"]


def test_counts_of_nobody_in_the_sheet_are_refused():
    with pytest.raises(InputError, match="none of its samples"):
        gather(cohort({"T1": "dark"}, {"other": 1}), NO_FEATURES, None, print)


def test_a_reference_counts_synonymous_calls_too_but_no_failed_one(tmp_path):
    (fasta := tmp_path / "genome.fa").write_text(">1\nACGTTCA\n")
    db = cohort({"T1": "exonic"}, {})
    db.execute("""
        create table core.chromosomes as select '1' as chrom, true as is_autosome;
        create schema intermediate;
        create table intermediate.judged_calls as select 'T1' as sample_id, '1' as chrom, * from (
            values (2, 'C', 'T', null), (3, 'G', 'A', 'synonymous'), (6, 'C', 'G', 'failed')
        ) as calls (position, ref, alt, fault)
    """)
    run_models(db, ["spectrum_calls"], {})
    reference = InputFile("genomes.reference", fasta, options={"build": "GRCh37"})
    counts = gather(db, NO_FEATURES, reference, print).loc["T1", CONTEXTS]
    assert dict(counts[counts > 0]) == {"A[C>T]G": 2}
