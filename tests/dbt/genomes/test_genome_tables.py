from collections import Counter

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oncomart.flows.pipeline.summary import loss_lines, warning_lines
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.simulate import simulate
from tests.dbt.genomes.genome_files import GENES, build, dropped, rows, write_release
from tests.support import build_tables
from tests.warehouse.readers.genomes.reading import gtf_row, maf, vcf

ODD = """O'Neil "é"; {{ 1 + 1 }}"""
ODD_CELL = '"' + ODD.replace('"', '""') + '"'
STRELKA = vcf("1 7 . C T . PASS . DP 9 9", samples="NORMAL TUMOR")
COUNTS = "select sample_id, sector, count(*) from core.mutations group by all"


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    edges = [f"edges chr1 {at} C T Intron" for at in (50, 51, 100, 101, 200, 201, 400, 401)]
    edges += [f"edges 2 {at} C T IGR" for at in (100, 101, 200, 201)]
    edges += ["edges Y 10050 C T IGR", "edges Y 50000 C T IGR", "edges Y 50001 C T IGR"]
    filtered = vcf(
        "3 1 . C T . PASS AF=0.5 GT 0/1",
        "3 2 . C T . . . GT 0/1",
        "3 3 . C T . weak_evidence . GT 0/1",
        "3 4 . C T,A . PASS gnomAD_AF=0.02,0.0199 GT 1/2",
        "3 5 . C T . PASS CSQ=T|start_retained_variant|LOW|,T|intron_variant|MODIFIER| GT 0/1",
        "3 6 . CAG C . PASS . GT 0/1",
        samples="S1",
    )
    others = ["S1 3 7 AG - IGR", "S1 3 9 C T Silent", "stranger 1 9 C T IGR"]
    manifest = write_release(
        tmp_path_factory.mktemp("genomes"),
        {
            "calls.maf": maf(*edges, *others, more="Variant_Classification"),
            "filtered.vcf": filtered,
            "emptied.maf": maf(*["emptied 1 9 C T oxog"] * 2, "S2 1 7 C T wga", more="FILTER"),
            "hollow.vcf": vcf(),
            "S2/results/somatic.snvs.vcf": STRELKA,
            f"{ODD}.vcf": STRELKA,
            "odd.vcf": vcf("1 8 . C T . PASS . GT 0/1", samples="NAME").replace("NAME", ODD),
        },
        {"subtypes": ["CLL", ODD]},
        samples=f"sample,subtype,donor\nedges,,\nS1,CLL,d\nS2,AML,d\nquiet,CLL,\n{ODD_CELL},"
        f"{ODD_CELL},\nemptied,,\nhollow,,\n",
        annotation=GENES
        + "".join(f'4\tx\t{part}\t1\t9\t.\t+\t.\tgene_id "bare";\n' for part in ("exon", "CDS"))
        + gtf_row("chrX", "exon", 60001, 60100, "par")
        + gtf_row("chrY", "exon", 10001, 10100, "par_PAR_Y"),
        regulatory="chr2\t100\t200\n",
        sample_features=f"sample,{ODD_CELL},age\nS1,0.5,\nstranger,1,2\n",
    )
    return build(
        manifest,
        "core.window_loads",
        "core.sample_features",
        "core.genome_genes",
        "meta.warnings",
        "meta.dropped",
    )


def test_interval_edges(tables):
    query = "select chrom, position, sector from core.mutations where sample_id = 'edges'"
    assert rows(tables, query)[:13] == [
        ("1", 50, "dark"),
        ("1", 51, "intronic"),
        ("1", 100, "intronic"),
        ("1", 101, "exonic"),
        ("1", 200, "exonic"),
        ("1", 201, "intronic"),
        ("1", 400, "intronic"),
        ("1", 401, "dark"),
        ("2", 100, "dark"),
        ("2", 101, "annotated"),
        ("2", 200, "annotated"),
        ("2", 201, "dark"),
        ("Y", 10050, "exonic"),
    ]


def test_a_gene_without_a_biotype_is_genic_by_its_cds(tables):
    assert rows(tables, "select is_genic from core.genome_genes where chrom = '4'") == [(True,)]


def test_window_edges(tables):
    query = "select window_start, sector, mutations from core.window_loads where chrom = 'Y'"
    assert rows(tables, query) == [(0, "dark", 1), (0, "exonic", 1), (50000, "dark", 1)]


def test_filters_keep_and_count(tables):
    query = "select position, ref, alt from core.mutations where sample_id = 'S1'"
    assert rows(tables, query) == [(1, "C", "T"), (2, "C", "T"), (4, "C", "A"), (7, "AG", "-")]
    assert dropped(tables) == {
        "FILTER is neither PASS nor missing": 3,
        "common in the population (max_population_af)": 1,
        "synonymous, start-retained or stop-retained": 2,
        "the call repeats another of the same sample": 2,
        "the sample is not in the sample sheet": 1,
    }


def test_samples_keep_their_names_with_or_without_calls(tables):
    query = "select sample_id, donor_id, subtype, is_modelled, n_mutations from core.samples"
    assert rows(tables, query) == [
        (ODD, ODD, ODD, True, 2),
        ("S1", "d", "CLL", True, 4),
        ("S2", "d", "AML", False, 1),
        ("edges", "edges", None, False, 15),
        ("emptied", "emptied", None, False, 0),
        ("hollow", "hollow", None, False, 0),
        ("quiet", "quiet", "CLL", True, 0),
    ]


def test_emptied_samples_and_files_are_warned_of(tables):
    assert rows(tables, "select subject, warning from meta.warnings") == [
        ("emptied", "samples that lost every call, chiefly because FILTER is oxog"),
        ("emptied.maf", "files that lost most of their calls, chiefly because FILTER is oxog"),
        ("hollow", "samples whose files hold no call of theirs"),
        ("quiet", "listed samples that no file of calls has"),
    ]
    line = "  - samples that lost every call, chiefly because FILTER is oxog (1): emptied"
    assert line in warning_lines(tables)


def test_features_of_listed_samples(tables):
    assert rows(tables, "from core.sample_features") == [("S1", ODD, 0.5)]
    assert dropped(tables, "sample_features") == {"the sample is not in the sample sheet": 1}


ONE_CALL = {"a.maf": maf("S1 1 9 C T")}


@pytest.mark.parametrize(
    ("mutations", "more", "message"),
    [
        (ONE_CALL, {"keys": {"subtypes": ["CLL", "AMl"]}}, 'names "AMl", .* nearest .* "AML"'),
        (ONE_CALL, {"sample_features": "id,x\nS9,1\n"}, 'none of its samples .such as "S9"'),
        (ONE_CALL, {"annotation": gtf_row(1, "exon", 1, 9, biotype="miRNA")}, "no exon belongs"),
        ({"a.maf": maf("S1 1 9 C T low", more="FILTER")}, {}, "no call is left.* FILTER is"),
        ({"S1.vcf": STRELKA, "S1_relapse.vcf": STRELKA}, {}, 'both be taken for sample "S1"'),
    ],
)
def test_inputs_that_do_not_fit_together_are_refused(tmp_path, mutations, more, message):
    with pytest.raises(OncomartError, match=message):
        build(write_release(tmp_path, mutations, **more))


INTERVALS = st.lists(st.tuples(st.integers(1, 30), st.integers(0, 8)), min_size=1, max_size=4)
CALLS = st.tuples(
    st.sampled_from(["S1", "S2", "stranger"]),
    st.sampled_from(["1", "chr1", "Un"]),
    st.integers(1, 40),
    st.sampled_from(["PASS", "PASS", "low"]),
    st.sampled_from(["Silent", "Intron", "Missense_Mutation"]),
)


@settings(max_examples=5)
@given(INTERVALS, INTERVALS, st.lists(CALLS, min_size=60, max_size=90))
def test_calls_match_a_plain_version_and_are_all_accounted_for(
    tmp_path_factory, exons, features, calls
):
    calls = [*calls, ("S1", "1", 45, "PASS", "Intron")]
    manifest = write_release(
        tmp_path_factory.mktemp("genomes"),
        {
            "a.maf": maf(
                *("{} {} {} C T {} {}".format(*call) for call in calls),
                more="FILTER Variant_Classification",
            )
        },
        annotation="".join(gtf_row(1, "exon", start, start + more) for start, more in exons),
        regulatory="".join(f"1\t{start - 1}\t{start + more}\n" for start, more in features),
    )
    exonic, regulatory = (
        {at for start, more in intervals for at in range(start, start + more + 1)}
        for intervals in (exons, features)
    )
    sectors = dict.fromkeys(regulatory, "annotated")
    sectors |= dict.fromkeys(range(min(exonic), max(exonic)), "intronic")
    sectors |= dict.fromkeys(exonic, "exonic")
    classes = {}
    for sample, contig, at, verdict, kind in calls:
        if sample != "stranger" and contig != "Un" and verdict == "PASS":
            classes.setdefault((sample, at), set()).add(kind)
    expected = [
        (sample, at, sectors.get(at, "dark"))
        for (sample, at), kinds in sorted(classes.items())
        if "Missense_Mutation" in kinds or "Silent" not in kinds
    ]
    tables = build(manifest)
    assert rows(tables, "select sample_id, position, sector from core.mutations") == expected
    n_read = rows(tables, "select n_rows from meta.sources where role = 'genomes.mutations'")
    assert n_read == [(len(calls),)] == [(len(expected) + sum(dropped(tables).values()),)]


def counts_in(path):
    lines = (line.split(",") for line in path.read_text().splitlines()[1:])
    return sorted((sample, sector, int(n)) for sample, sector, n in lines if int(n))


def test_simulated_calls_give_the_same_tables_as_vcf_and_as_maf(tmp_path):
    names = ("core.mutations", "core.window_loads", "core.samples")
    as_maf, as_vcf = (
        build_tables(simulate(tmp_path / kind, sections=["genomes"], mutation_format=kind), *names)
        for kind in ("maf", "vcf")
    )
    for name in names:
        assert Counter(rows(as_vcf, f"from {name}")) == Counter(rows(as_maf, f"from {name}"))
    assert rows(as_maf, COUNTS) == counts_in(tmp_path / "maf" / "truth" / "sector_counts.csv")


def test_the_pilot_has_the_counts_that_bedtools_gives(real_data):
    tables = build_tables(real_data / "pilot.yml", "core.mutations")
    assert rows(tables, COUNTS) == counts_in(real_data / "expected" / "pilot_sector_counts.csv")


def test_icgc_has_one_call_for_each_of_its_mutation_ids(real_data, tmp_path):
    path = real_data / "formats" / "genomes" / "icgc_ssm.open.ESCA-CN.tsv.gz"
    icgc = pd.read_csv(path, sep="\t")
    sheet = icgc[["submitted_sample_id", "project_code"]].to_csv(
        header=["sample", "subtype"], index=False
    )
    tables = build(write_release(tmp_path, {}, {"mutations": str(path)}, samples=sheet))
    n_calls = len(icgc.groupby(["icgc_sample_id", "icgc_mutation_id"]))
    assert dropped(tables)["the call repeats another of the same sample"] == len(icgc) - n_calls


def test_only_declared_losses_are_routine_and_the_others_lead_the_summary(tables):
    query = "select reason, is_routine from meta.dropped where role = 'genomes.mutations'"
    assert [reason for reason, is_routine in rows(tables, query) if not is_routine] == [
        "the sample is not in the sample sheet"
    ]
    line = "  - genomes.mutations (1): the sample is not in the sample sheet, such as stranger"
    assert line in loss_lines(tables)
    assert not any("synonymous" in line for line in loss_lines(tables))
