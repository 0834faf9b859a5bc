"""`classify` against what a refresh published: the simulated demo, and the pilot."""

import json

import numpy as np
import pandas as pd
import pytest
from liftover import ChainFile

from oncomart.flows.classify import classify
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.genomes.liftover import lift
from tests.manifests import load_manifest
from tests.support import oncomart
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
    files = [file.path for file in manifest.files_of("genomes.mutations")]
    (features,) = manifest.files_of("genomes.sample_features")
    ours = classify(files, demo_home, sample_features=features.path).calls
    published = demo_release.sql("from scores.subtype_calls order by sample_id").df()
    assert set(published["is_out_of_fold"]) == {True, False}
    columns = ["sample_id", *COMPARED.split()]
    pd.testing.assert_frame_equal(ours[columns], published[columns], check_dtype=False, rtol=1e-9)
    assert files_in(demo_home) == before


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
    assert "2 of a donor in the release" in found.notes[0]


def test_the_command_gives_a_tumour_without_calls_a_row_and_no_number(demo_home, tmp_path):
    (tmp_path / "=T1.vcf").write_text(vcf("1 500 . A C . weak ."))
    done = oncomart("classify", tmp_path / "=T1.vcf", "--home", demo_home, "--format", "json")
    (row,) = json.loads(done.stdout)
    assert row.pop("reason").startswith("too few calls: 0 on autosomes")
    assert {key: value for key, value in row.items() if value is not None} == {
        "sample_id": "=T1",
        "n_calls": 0,
    }
    assert "Left out 1 " in done.stderr


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (None, {}, "no such file"),
        (vcf(header="##contig=<ID=1,length=248956422>"), {}, "as in GRCh38.*--chain"),
        (vcf(), {"chain": "calls.vcf"}, "not a UCSC chain"),
        (vcf(), {"sample_features": "features.csv"}, "lacks 96 trained features"),
    ],
)
def test_bad_input_is_refused(demo_home, tmp_path, text, options, message):
    (tmp_path / "features.csv").write_text("sample,age\ncalls,3\n")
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
