import csv
import gzip
import hashlib
import io
import json
import random
import zipfile

import pytest
from filelock import FileLock

from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.fetch import client
from oncomart.warehouse.fetch.client import Patience
from oncomart.warehouse.fetch.release import LOCK, fetch
from oncomart.warehouse.fetch.sources import Catalogue, load_catalogue

EFFECTS = random.Random(0).randbytes(100_000).hex().encode()
LISTING = "/v2/articles/1/files"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(client.time, "sleep", seconds.append)
    return seconds


@pytest.fixture
def run(site, tmp_path):
    def fetch_dataset(key="one", progress=lambda name, share: None, stall_seconds=20, **dataset):
        dataset = dataset or {"article": 1, "files": ["effects.csv"]}
        catalogue = Catalogue(
            figshare=f"{site.address}/v2",
            sources={key: [key]},
            datasets={key: {"title": key, "licence": "CC0", "folder": "data", **dataset}},
        )
        patience = Patience(attempts=3, stall_seconds=stall_seconds)
        return fetch(catalogue, key, tmp_path, print, progress, patience).downloaded

    return fetch_dataset


def visible(folder):
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    return {name: (folder / name).read_bytes() for name in files if name.startswith("data/")}


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_only_needed_files_come_from_a_paged_listing(site, run, tmp_path):
    unneeded = [site.publish(1, name, b"x") for name in ("a.csv", "../b.csv", "c.csv", "d.csv")]
    site.publish(1, "effects.csv", EFFECTS)
    shares = []
    assert run(progress=lambda name, share: shares.append(share)) == ["data/effects.csv"]
    assert visible(tmp_path) == {"data/effects.csv": EFFECTS}
    assert not any(site.ranges_asked(path) for path in unneeded)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1
    record = json.loads((tmp_path / ".fetched.json").read_text())["data/effects.csv"]
    assert (record["licence"], record["sha256"]) == ("CC0", hashlib.sha256(EFFECTS).hexdigest())


@pytest.mark.parametrize(
    ("faults", "offsets"),
    [
        (["cut"], [0, 100_000]),
        (["quiet cut"], [0, 100_000]),
        (["cut", "202"], [0, 100_000, 100_000]),
        (["cut", "empty"], [0, 100_000, 100_000]),
        (["cut", "no ranges"], [0, 100_000]),
        (["cut", "wrong range"], [0, 100_000, 0]),
        (["503", "202"], [0, 0, 0]),
        (["corrupt"], [0, 0]),
        (["too long"], [0, 0]),
        (["cut"] * 4, [0, 100_000, 150_000, 175_000, 187_500]),
    ],
)
def test_a_passing_fault_is_overcome(site, run, tmp_path, faults, offsets):
    path = site.publish(1, "effects.csv", EFFECTS)
    site.faults[path] = list(faults)
    run()
    assert visible(tmp_path) == {"data/effects.csv": EFFECTS}
    assert site.ranges_asked(path) == [f"bytes={at}-" if at else None for at in offsets]
    assert not (tmp_path / ".fetching").exists()


def test_a_stalled_download_resumes(site, run, tmp_path):
    path = site.publish(1, "effects.csv", EFFECTS)
    site.faults[path] = ["stall"]
    run(stall_seconds=2)
    assert visible(tmp_path) == {"data/effects.csv": EFFECTS}
    assert site.ranges_asked(path)[-1] == "bytes=100000-"


def test_waits_double_and_obey_the_server(site, run, waits):
    site.faults[site.publish(1, "effects.csv", EFFECTS)] = ["503", "503"]
    site.faults[LISTING] = ["429"]
    run()
    assert waits == [7, 2, 4]


@pytest.mark.parametrize("in_listing", [True, False])
@pytest.mark.parametrize(
    ("fault", "message", "requests"),
    [("202", "202 Accepted and sent no data", 3), ("html", "web page", 1), ("404", "404", 1)],
)
def test_a_lasting_fault_is_named_and_saves_nothing(
    site, run, tmp_path, in_listing, fault, message, requests
):
    file = site.publish(1, "effects.csv", EFFECTS)
    path = LISTING if in_listing else file
    site.faults[path] = [fault] * 10
    with pytest.raises(OncomartError, match=message):
        run()
    assert visible(tmp_path) == {}
    assert not (tmp_path / "release.yml").exists()
    assert len(site.ranges_asked(path)) == requests


def test_a_file_that_never_matches_its_checksum_is_not_kept(site, run, tmp_path):
    site.faults[site.publish(1, "effects.csv", EFFECTS)] = ["corrupt"] * 10
    with pytest.raises(OncomartError, match="MD5"):
        run()
    assert visible(tmp_path) == {}


def test_the_next_run_resumes_even_after_a_human_check(site, run, tmp_path):
    path = site.publish(1, "effects.csv", EFFECTS)
    site.faults[path] = ["cut", "html"]
    with pytest.raises(OncomartError, match="web page"):
        run()
    assert visible(tmp_path) == {}
    run()
    assert site.ranges_asked(path)[-1] == "bytes=100000-"
    assert visible(tmp_path) == {"data/effects.csv": EFFECTS}


def test_a_file_without_checksum_is_never_spliced_from_two_versions(site, run, tmp_path):
    downloads = {"genes.txt": {"url": site.serve("genes", EFFECTS)}}
    site.faults["/genes"] = ["cut", "404"]
    with pytest.raises(OncomartError):
        run(downloads=downloads)
    site.serve("genes", EFFECTS[::-1])
    run(downloads=downloads)
    assert visible(tmp_path) == {"data/genes.txt": EFFECTS[::-1]}


@pytest.mark.parametrize(("fault", "second"), [("cut", "bytes=100000-"), ("cut, no etag", None)])
def test_a_file_without_checksum_resumes_if_the_server_names_its_version(site, run, fault, second):
    site.faults["/genes"] = [fault]
    run(downloads={"genes.txt": {"url": site.serve("genes", EFFECTS)}})
    assert site.ranges_asked("/genes") == [None, second]


@pytest.mark.parametrize("fault", ["quiet cut", "corrupt"])
def test_gzip_checks_itself(site, run, tmp_path, fault):
    content = gzip.compress(EFFECTS)
    site.faults["/genes"] = [fault]
    run(downloads={"genes.gz": {"url": site.serve("genes", content)}})
    assert visible(tmp_path) == {"data/genes.gz": content}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"a\tb\nKRAS\tNRAS\n", "cut short"),
        (b"Query ERROR: caught BioMart::Exception: no database\n", "no database"),
        (b"a\tb\nKRASQuery ERROR: lost connection\n[success]\n", "lost connection"),
    ],
)
def test_biomarts_answer_is_kept_only_with_its_completion_stamp(site, run, tmp_path, answer, cause):
    built_in = load_catalogue().datasets["paralogs"].downloads["paralogs.tsv"]
    assert "completionStamp%3D%221%22" in built_in.url
    downloads = {"p.tsv": {"url": site.serve("mart", answer), "last_line": built_in.last_line}}
    with pytest.raises(OncomartError, match=cause):
        run(downloads=downloads)
    assert visible(tmp_path) == {}
    site.serve("mart", b"a\tb\nKRAS\tNRAS\n[success]\n")
    run(downloads=downloads)
    assert visible(tmp_path) == {"data/p.tsv": b"a\tb\nKRAS\tNRAS\n"}


def test_a_zip_gives_one_member_under_our_own_name(site, run, tmp_path):
    url = site.serve("all.zip", zipped({"../v4/human-4.txt": "A\tB\n", "mouse-4.txt": "a\tb\n"}))
    with pytest.raises(OncomartError, match="holds 2 files"):
        run(downloads={"human.txt": {"url": url, "member": "*-4.txt"}})
    run(downloads={"human.txt": {"url": url, "member": "human-*.txt"}})
    assert visible(tmp_path) == {"data/human.txt": b"A\tB\n"}


def test_a_second_run_downloads_only_what_figshare_has_corrected(site, run, tmp_path):
    site.publish(1, "effects.csv", EFFECTS)
    run()
    assert run() == []
    site.publish(1, "effects.csv", b"corrected")
    run()
    assert visible(tmp_path) == {"data/effects.csv": b"corrected"}


def test_a_users_file_is_adopted_if_right_and_never_overwritten(site, run, tmp_path):
    site.publish(1, "effects.csv", EFFECTS)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/effects.csv").write_bytes(EFFECTS)
    assert run() == []
    (tmp_path / "data/effects.csv").write_bytes(b"edited")
    with pytest.raises(OncomartError, match="Move or delete"):
        run()
    assert visible(tmp_path) == {"data/effects.csv": b"edited"}


def test_two_releases_are_not_mixed_in_one_folder(site, run):
    site.publish(1, "effects.csv", EFFECTS)
    site.publish(2, "other.csv", EFFECTS)
    run()
    with pytest.raises(OncomartError, match="must not be mixed"):
        run("two", article=2, files=["other.csv"])


def test_a_missing_file_or_too_little_space_stops_before_any_download(site, run):
    path = site.publish(1, "effects.csv", EFFECTS)
    with pytest.raises(OncomartError, match=r"has no absent\.csv"):
        run(article=1, files=["effects.csv", "absent.csv"])
    site.articles[1][0]["size"] = 10**18
    with pytest.raises(OncomartError, match="Free some space"):
        run()
    assert site.ranges_asked(path) == []


def test_one_fetch_at_a_time(run, tmp_path):
    with FileLock(tmp_path / LOCK), pytest.raises(OncomartError, match="another fetch"):
        run()


@pytest.mark.parametrize(
    ("dataset", "message"),
    [
        ("folder: .., article: 1, files: [a]", "datasets.d.folder"),
        ("folder: f, article: 1, files: [../a]", "datasets.d.files"),
        ("folder: f, downloads: {a: {url: 'file:///a'}}", "downloads.a.url"),
        ("folder: f, article: 1", "either"),
        ("folder: [", "not valid YAML"),
    ],
)
def test_a_faulty_catalogue_is_refused(tmp_path, dataset, message):
    path = tmp_path / "sources.yml"
    path.write_text(f"sources: {{s: [d]}}\ndatasets: {{d: {{title: t, licence: l, {dataset}}}}}")
    with pytest.raises(InputError, match=message):
        load_catalogue(path)


def test_an_unknown_source_gets_advice():
    catalogue = load_catalogue()
    assert "depmap-24q4" in catalogue.datasets_of("DepMap-24Q4")
    with pytest.raises(OncomartError, match="demeter2"):
        catalogue.datasets_of("demeter")
    with pytest.raises(OncomartError, match="portal"):
        catalogue.datasets_of("depmap-25q2")


def test_every_file_that_we_ask_for_is_in_figshares_real_listing(real_data):
    with (real_data / "formats/screens/figshare_files.csv").open() as listing:
        listed = {(int(row["dataset_id"]), row["name"]) for row in csv.DictReader(listing)}
    articles = {article for article, _ in listed}
    datasets = [d for d in load_catalogue().datasets.values() if d.article in articles]
    assert len(datasets) == 8
    assert {(d.article, name) for d in datasets for name in d.files} <= listed
