"""`classify` against what a refresh published: the simulated demo, and the pilot."""

import json
import tarfile

import numpy as np
import pandas as pd
import pytest
from liftover import ChainFile

from oncomart.flows.classify import classify
from oncomart.warehouse import connect
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.genomes.liftover import lift
from tests.manifests import load_manifest
from tests.support import ROOT, oncomart
from tests.warehouse.readers.genomes.reading import MAF_HEADER, vcf

COMPARED = "predicted probability runner_up reason n_calls evidence likeliest typicality model"


def write_maf(path, calls):
    columns = calls[["sample_id", "chrom", "position", "ref", "alt", "impact"]]
    columns.to_csv(path, sep="\t", index=False, header=[*MAF_HEADER.split(), "IMPACT"])
    return path


def files_in(home):
    return {path: path.stat().st_mtime_ns for path in home.rglob("*")}


def test_a_files_tumours_get_the_refreshs_verdicts(demo_home, demo_release, demo_inputs):
    manifest, before = load_manifest(demo_inputs / "release.yml"), files_in(demo_home)
    roles = ("mutations", "copy_number", "fusions", "structural_variants", "sample_features")
    given = {role: [file.path for file in manifest.files_of(f"genomes.{role}")] for role in roles}
    (features,) = given.pop("sample_features")
    ours = classify(given.pop("mutations"), demo_home, sample_features=features, **given).calls
    published = demo_release.sql("from scores.subtype_calls order by sample_id").df()
    assert set(published["is_out_of_fold"]) == {True, False}
    # Only the manifest says who was tested for fusions and had none.
    is_alike = ours["model"] == published["model"]
    assert is_alike.mean() > 0.5
    assert list(ours["model"][~is_alike]) == list(
        published["model"][~is_alike].str.replace("+fusions", "")
    )
    assert "calls+copy_number+fusions+sample_features+structural_variants" in set(ours["model"])
    ours, published = (t.loc[is_alike, ["sample_id", *COMPARED.split()]] for t in (ours, published))
    pd.testing.assert_frame_equal(ours, published, check_dtype=False, rtol=1e-9)
    assert files_in(demo_home) == before


def test_a_panels_model_sees_only_the_panels_regions(demo_home, demo_release, tmp_path):
    """The demo's subtypes differ outside exons only, so a panel has nothing to tell them by."""
    calls = demo_release.sql(
        "from core.mutations where sample_id = "
        "(select min(sample_id) from scores.subtype_calls where predicted is not null)"
    ).df()
    (tmp_path / "panel.bed").write_text("".join(f"chr{n}\t0\t40000000\n" for n in range(1, 23)))
    found = classify(
        write_maf(tmp_path / "one.maf", calls), demo_home, panel=tmp_path / "panel.bed"
    )
    inside = calls.query("sector == 'exonic' and position <= 4e7 and chrom not in ('X', 'Y')")
    (row,) = found.calls.itertuples()
    assert row.n_calls == len(inside) > 0
    assert row.reason.endswith("no better than guessing")
    assert "outside the panel's coding regions" in " ".join(found.notes)


def test_a_home_of_the_first_version_of_the_model_still_classifies(tmp_path):
    with tarfile.open(ROOT / "tests/stored/format-2.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    with connect(tmp_path / "home") as db:
        calls = db.sql("""
            select * from core.mutations inner join scores.subtype_calls using (sample_id)
            where fold = 0 and predicted = given_subtype order by sample_id
        """).df()
    found = classify(write_maf(tmp_path / "known.maf", calls), tmp_path / "home")
    assert list(found.calls["likeliest"]) == list(calls.groupby("sample_id")["predicted"].first())
    assert found.calls["predicted"].notna().any()
    assert "earlier version" in " ".join(found.notes)
    with pytest.raises(OncomartError, match="trained without `copy_number`"):
        classify(tmp_path / "known.maf", tmp_path / "home", copy_number=tmp_path / "known.maf")


def test_a_trained_tumour_under_a_new_name_is_called_by_a_model_without_it(
    demo_home, demo_release, tmp_path
):
    calls = demo_release.sql(
        "from core.mutations where sample_id = "
        "(select min(sample_id) from scores.subtype_calls where is_out_of_fold)"
    ).df()
    both = pd.concat([calls, calls.assign(sample_id="new")])
    found = classify(write_maf(tmp_path / "both.maf", both), demo_home)
    assert list(found.calls["model"]) == ["calls", "calls"]
    known, renamed = found.probabilities["probability"].to_numpy().reshape(2, -1)
    assert list(known) == list(renamed)
    assert "2 of a donor in the release" in " ".join(found.notes)


def test_the_command_gives_a_tumour_without_calls_a_row_and_no_number(demo_home, tmp_path):
    (tmp_path / "=T1.vcf").write_text(vcf("1 500 . A C . weak ."))
    done = oncomart("classify", tmp_path / "=T1.vcf", "--home", demo_home, "--format", "json")
    (row,) = json.loads(done.stdout)
    assert row.pop("reason").startswith("too few calls: 0 on autosomes")
    assert row.pop("signatures").startswith("no counts of contexts")
    assert {key: value for key, value in row.items() if value is not None} == {
        "sample_id": "=T1",
        "n_calls": 0,
    }
    assert "Left out 1 rows: FILTER is neither PASS nor missing" in done.stderr


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (None, {}, "no such file"),
        (vcf(header="##contig=<ID=1,length=248956422>"), {}, "as in GRCh38.*--chain"),
        (vcf(), {"chain": "calls.vcf"}, "not a UCSC chain"),
        (vcf(), {"sample_features": "features.csv"}, "lacks 96 trained features"),
        (vcf(), {"panel": "panel.txt"}, "2 of the panel's 2 genes are not in the release's"),
    ],
)
def test_bad_input_is_refused(demo_home, tmp_path, text, options, message):
    (tmp_path / "features.csv").write_text("sample,age\ncalls,3\n")
    (tmp_path / "panel.txt").write_text("TP53\nKRAS\n")
    if text:
        (tmp_path / "calls.vcf").write_text(text)
    paths = {option: tmp_path / name for option, name in options.items()}
    with pytest.raises(OncomartError, match=message):
        classify(tmp_path / "calls.vcf", demo_home, **paths)


def test_pilot_calls_no_exome(pilot_home, real_data):
    calls = classify(real_data / "genomes/tcga/DLBC.maf.gz", pilot_home).calls
    assert len(calls) == 37
    assert calls["reason"].str.match("another assay|too few calls").all()


def test_pilot_tumour_keeps_its_call_through_grch38_and_needs_the_chain(
    pilot_home, pilot_release, real_data, tmp_path
):
    calls = pilot_release.sql(
        "from core.mutations where sample_id = "
        "(select min(sample_id) from scores.subtype_calls where predicted = 'Lymph-CLL')"
    ).df()
    chain = ChainFile(real_data / "genomes/hg19ToHg38.over.chain.gz", one_based=True)
    places = ["chrom", "position", "ref", "alt"]
    moved = [lift(chain, *call) for call in calls[places].to_numpy()]
    in_38 = calls[np.array(list(map(bool, moved)))].copy()
    in_38[places] = pd.DataFrame(filter(None, moved), index=in_38.index)
    file = write_maf(tmp_path / "38.maf", in_38)
    with pytest.raises(OncomartError, match="--chain"):
        classify(file, pilot_home)
    back = classify(file, pilot_home, chain=real_data / "genomes/hg38ToHg19.over.chain.gz")
    assert len(back.mutations.merge(calls, on=places)) > 0.99 * len(calls)
    assert list(back.calls["predicted"]) == ["Lymph-CLL"]


def test_the_words_that_a_refusal_asks_for_can_be_given(demo_home, demo_release, tmp_path):
    calls = demo_release.sql("""
        select sample_id, chrom, position, ref, alt, 'cut short', 'acquired', 'checked'
        from core.mutations where sector = 'exonic' and len(ref || alt) = 2
        order by all limit 20
    """).df()
    header = [*MAF_HEADER.split(), "Variant_Classification", "Mutation_Status", "FILTER"]
    calls.to_csv(path := tmp_path / "own.maf", sep="\t", index=False, header=header)
    with pytest.raises(OncomartError, match="with its option `"):
        classify(path, demo_home)
    words = {"consequences": {"cut short": "stop_gained"}, "statuses": {"acquired": "somatic"}}
    found = classify(path, demo_home, passes="checked", **words)
    assert list(found.mutations["impact"]) == ["HIGH"] * 20

    options = "--consequences", "{'cut short': stop_gained}", "--statuses", "acquired: somatic"
    options += "--passes", "checked", "--format", "json", "--home", demo_home
    printed = json.loads(oncomart("classify", path, *options).stdout)
    assert [row["n_calls"] for row in printed] == list(found.calls["n_calls"])
    assert "meaning" in oncomart("classify", path, "--statuses", "acquired", status=2).stderr
