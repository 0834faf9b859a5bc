"""The SQL from files to scores, on a few tumours whose answers are worked out by hand."""

from dataclasses import replace

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import oncomart
from oncomart.flows.fits.clinical.tumours import read_tumours
from oncomart.ml.clinical.cohort import Cohort
from oncomart.warehouse.build.inline import run_models
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.alterations.new_tumours import alterations_of
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.assembly import chromosome_table, lengths
from tests.warehouse.readers.genomes.reading import tabbed

MB = 1_000_000
# Each gene is 100 kb long, with an exon of 1 kb at each end.
GENES = {"A": ("1", 10 * MB, "+"), "B": ("2", 10 * MB, "-"), "C": ("X", 10 * MB, "+")}
BEDPE = "chrom1 start1 end1 chrom2 start2 end2 strand1 strand2 sample"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    path = tmp_path_factory.mktemp("alterations") / "release.duckdb"
    loci = [(gene, gene, c, at, at + 100_000, strand) for gene, (c, at, strand) in GENES.items()]
    with duckdb.connect(path) as db:
        db.execute("create schema core")
        db.from_arrow(chromosome_table("GRCh37")).create("core.chromosomes")
        columns = ["gene_id", "symbol", "chrom", "start_pos", "end_pos", "strand"]
        db.from_df(pd.DataFrame(loci, columns=columns)).create("core.gene_loci")
        db.execute("""
            create table core.gene_exons as
            select gene_id, unnest([start_pos, end_pos - 1000]) as start_pos,
                unnest([start_pos + 1000, end_pos]) as end_pos from core.gene_loci;
            create table core.genes (gene_id text, symbol text, entrez_id bigint, ensembl_id text);
            create table core.gene_aliases (alias text, gene_id text, kind text, trust integer)
        """)
    return path


def profile(sample, baseline, **changes):
    """Whole chromosomes at the baseline, but for stretches given as `chr1=(start, end, value)`."""
    for chrom, length in list(lengths("GRCh37").items())[:23]:
        start, end, value = changes.get(f"chr{chrom}", (0, 0, None))
        pieces = ((0, start, baseline), (start, end, value), (end, length, baseline))
        yield from (f"{sample} {chrom} {a + 1} {b} {v}" for a, b, v in pieces if a < b)


def seg(*rows):
    return tabbed("ID chrom start end seg.mean", *rows)


def tables_of(release, samples, *texts):
    files = []
    for index, (role, text) in enumerate(texts):
        (path := release.with_name(f"file{index}.txt")).write_text(text)
        files.append(
            InputFile(f"genomes.{role}", path, path.name, None, index, {"build": "GRCh37"})
        )
    db = duckdb.connect()
    db.execute("create schema core; create schema intermediate")
    for name, rows in alterations_of(files, samples, release).tables.items():
        db.from_arrow(rows).create(name)
    return db


def rows(db, query):
    return db.sql(query).order("all").fetchall()


@pytest.fixture(scope="module")
def tumours(release):
    over, intron, whole_x = (9 * MB, 11 * MB), (10_020_000, 10_060_000), (0, 155 * MB)
    ratios = seg(
        *profile("shifted", 0.25, chr1=(*over, 1.25), chr2=(*over, -2)),
        *profile("intronic", 0, chr1=(*intron, 2), chr2=(*intron, -3), chrX=(*whole_x, 1.05)),
        *profile("pure", 0, chr1=(0, 125 * MB, -1.2), chrX=(*whole_x, -1.2)),
        *profile("called", 0, chr1=(*over, 2)),
    )
    copies = seg(
        *profile("diploid", 2, chr1=(*over, 8), chr2=(*over, 0)),
        *profile("tetraploid", 4, chr1=(*over, 8), chr2=(*over, 1)),
    )
    calls = tabbed("Hugo_Symbol called", "A 0", "B -2")
    one, other = "1 10050000 10050001", "2 10050000 10050001"
    junctions = tabbed(
        BEDPE,
        f"{one} {other} + + diploid",
        f"{one} {other} - - tetraploid",
        f"{one} {other} + - pure",
    )
    second_caller = tabbed(BEDPE, f"1 10050030 10050031 {other} + + diploid")
    samples = ["shifted", "intronic", "pure", "called", "diploid", "tetraploid", "bare"]
    return tables_of(
        release,
        samples,
        *(("copy_number", text) for text in (ratios, copies, calls)),
        *(("structural_variants", text) for text in (junctions, second_caller)),
    )


def test_ratios_and_copies_share_one_scale_that_allows_for_ploidy(tumours):
    query = """
        select sample_id, log2_ratio, copies, ploidy from core.segments
        join core.sample_assays using (sample_id) where chrom = '1' and start_pos = 9000000
    """
    assert rows(tumours, query) == [
        ("called", 2, None, None),
        ("diploid", 2, 8, 2),
        ("shifted", 1, None, None),
        ("tetraploid", 1, 8, 4),
    ]


def test_only_true_amplifications_and_deep_deletions_count(tumours):
    query = "select sample_id, symbol, kind from intermediate.structural_alterations"
    assert rows(tumours, f"{query} where kind != 'fused'") == [
        ("called", "B", "deleted"),
        ("diploid", "A", "amplified"),
        ("diploid", "B", "deleted"),
        ("shifted", "A", "amplified"),
        ("shifted", "B", "deleted"),
    ]
    changed = "select sample_id, arm, state from core.arm_levels where state != 'neutral'"
    assert rows(tumours, changed) == [("pure", "1p", "loss")]


def test_a_junction_is_a_fusion_only_in_the_right_orientation(tumours):
    fusions = rows(tumours, "select sample_id, fusion from core.fusions")
    assert fusions == [("diploid", "A::B"), ("tetraploid", "B::A")]
    assert rows(tumours, "select count(*) from core.structural_variants") == [(3,)]


def test_a_sample_that_no_file_names_is_not_a_negative(tumours):
    query = "select sample_id, has_segments, fusion_testing from core.sample_assays"
    assert rows(tumours, f"{query} where sample_id in ('bare', 'pure')") == [
        ("bare", False, "unknown"),
        ("pure", True, "positives only"),
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (seg(*profile("S", 1)), "neither a log ratio"),
        (seg(*profile("S", 2)).replace("seg.mean", "log2"), "read as log2_ratio"),
        (seg(*profile("S", 0), *profile("S", 0.1)), "overlap each other"),
    ],
)
def test_segments_that_are_not_what_they_seem_are_refused(release, text, problem):
    with pytest.raises(OncomartError, match=problem):
        tables_of(release, ["S"], ("copy_number", text))


@pytest.fixture(scope="module")
def cohort(release):
    """Donor 1 has two samples. Donor 4's panel has only gene A.

    The segments of donors 1 and 2 reach only A. Donor 5 has gene calls, but only in C.
    """
    db = duckdb.connect()
    db.execute(f"attach '{release}' as release (read_only)")
    for schema in ("core", "features", "intermediate", "results", "raw", "scores"):
        db.execute(f"create schema {schema}")
    samples = {
        "sample_id": ["1a", "1b", "2", "3", "4", "5"],
        "donor_id": ["1", "1", "2", "3", "4", "5"],
        "subtype": pa.nulls(6, pa.string()),
        "panel": [None, None, None, None, "small", None],
        "coverage": [*["all genes"] * 4, "panel", "none"],
        "has_segments": [True, True, True, False, False, True],
        "has_gene_calls": [*[False] * 5, True],
        "fusion_testing": ["tested", "none", "tested", "tested", "tested", "none"],
    }
    db.from_arrow(pa.table(samples)).create("given")
    db.execute("""
        create view core.gene_loci as from release.core.gene_loci;
        create view core.samples as select * exclude (fusion_testing) from given;
        create view core.sample_assays as select sample_id, columns('has_|fusion') from given;
        create view core.panel_genes as select 'small' as panel, 'A' as gene_id;
        create view core.segments as select sample_id, '1' as chrom, 0 as start_pos,
            99000000 as end_pos from core.samples where has_segments;
        create view core.gene_alterations as select *, gene_id as symbol from (values
            ('1a', 'A', 'amplified'), ('1b', 'A', 'amplified'), ('1b', 'A', 'mutated'),
            ('4', 'A', 'fused'), ('4', 'B', 'fused'), ('3', 'B', 'mutated')
        ) as events (sample_id, gene_id, kind);
        create view core.fusions as select '4' as sample_id, 'A' as gene_id_5p, 'B' as gene_id_3p;
        create view results.alteration_samples as
            select '5' as sample_id, 'gene calls' as holds, 0 as file_index, 0 as gene_set;
        create view raw.called_genes as select 0 as file_index, 0 as gene_set, 'C' as gene_label;
        create view intermediate.alteration_genes as select 'C' as gene_label, 'C' as gene_id;
        create view scores.altered_drivers as select gene_id, symbol from core.gene_loci;
        create table features.profiled_donors (subtype text, gene_id text, has_share boolean)
    """)
    run_models(db, ["altered_genes", "sample_scopes"], {})
    return db


def test_each_share_counts_the_donors_tested_for_its_kind(cohort):
    query = """
        select symbol, n_profiled, n_altered, n_amplified, n_fused,
            mutated_share, amplified_share, fused_share, altered_share, reason is null
        from scores.altered_genes
    """
    assert rows(cohort, query) == [
        ("A", 4, 2, 1, 1, 1 / 4, 1 / 2, 1 / 4, None, False),
        ("B", 3, 2, None, 1, 1 / 3, None, 0, 1 / 3, True),
    ]


def test_a_tested_gene_without_an_event_has_zeros(cohort):
    query = """
        select n_copy_number_tested, n_altered, n_amplified, n_deleted, n_fused, deleted_share
        from features.alteration_shares where gene_id = 'C'
    """
    assert rows(cohort, query) == [(1, 0, 0, 0, 0, 0)]


def test_the_clinical_tests_count_only_donors_whose_copy_number_reaches_the_gene(cohort):
    tumours = read_tumours(lambda query: cohort.sql(query).df())
    events = pd.DataFrame({"sample_id": "1a", "gene_id": list(GENES), "kind": "amplified"})
    donors = Cohort(replace(tumours, events=events), tumours.samples)
    profiled = {gene: list(donors.donors[donors.gene(gene).is_profiled]) for gene in GENES}
    assert profiled == {"A": ["1", "2"], "B": [], "C": ["5"]}


def test_the_demo_recovers_its_planted_events(demo_release, demo_inputs):
    truth = pd.read_csv(demo_inputs / "truth/alterations.csv").query("subtype != 'Sim-Untrained'")
    found = demo_release.sql("""
        select subtype, if(kind = 'gain', 'amplified', 'deleted'), symbol from scores.peak_genes
        union all select subtype, 'fused', fusion from scores.recurrent_fusions
        union all select subtype, 'gain', arm from scores.arm_changes where gained_share > 0.3
        union all select subtype, 'loss', arm from scores.arm_changes where lost_share > 0.3
    """).fetchall()
    names = (truth.symbol + "::" + truth.partner).fillna(truth.symbol).fillna(truth.arm)
    assert len(truth) == 20
    assert set(zip(truth.subtype, truth.kind, names, strict=True)) <= set(found)


def test_the_targets_and_the_card_show_a_planted_amplicon(demo_home, demo_inputs):
    truth = pd.read_csv(demo_inputs / "truth/alterations.csv")
    planted = truth.query("subtype == 'Sim-A' and kind == 'amplified'").symbol.item()
    release = oncomart.open(demo_home)
    gene = release.gene(planted)
    own = release.altered_genes("Sim-A").set_index("symbol").loc[planted]
    assert gene.scores["n_amplified_donors"] >= own.n_amplified > 5
    assert f"Sim-A: amplified in {own.n_amplified} donors" in " ".join(str(gene).split())
    assert "a peak of gain in Sim-A" in " ".join(str(gene).split())
