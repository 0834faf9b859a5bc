"""The manual's examples of input files, each read from its page."""

import re

import duckdb

from oncomart.warehouse.build.inline import MemorySink
from oncomart.warehouse.fetch.ledger import Ledger
from oncomart.warehouse.fetch.manifest import update_manifest
from oncomart.warehouse.readers.tables import Column, read_columns
from tests.manual import blocks, stated
from tests.support import ROOT
from tests.warehouse.readers.genomes.reading import read, vcf
from tests.warehouse.readers.tables.test_records import read as read_own_table


def test_the_table_with_a_title_and_decimal_commas(tmp_path):
    ((_, text),) = blocks("text", "inputs.md")
    (path := tmp_path / "scores.csv").write_text(text)
    columns = [Column("gene", ("GENE_SYMBOL",)), Column("mis_z", kind="number")]
    with duckdb.connect() as connection:
        sink = MemorySink(connection)
        rows = [row for part in read_columns(path, columns, sink=sink) for row in part.to_pylist()]
    assert [(row["gene"], row["mis_z"]) for row in rows] == [("KRAS", 1.5), ("TP53", 0.25)]
    assert sink.dropped.total() == 1


def test_a_fetch_in_place_of_init_writes_the_sheet_that_its_manifest_names(tmp_path):
    samples = ["HELA_T0", *(f"HELA_T15{r}_{arm}" for r in "AB" for arm in ("CTRL", "OLA"))]
    rows = [["sgRNA", "gene", *samples]]
    rows += [[f"g{n}", f"GENE{n // 4}", *[str(100 + n)] * len(samples)] for n in range(40)]
    (tmp_path / "counts.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    (sheet,) = update_manifest(Ledger(tmp_path)).sheets
    assert sheet in (tmp_path / "release.yml").read_text()
    assert "HELA_T15A_OLA" in (tmp_path / sheet).read_text()
    # A second fetch takes that sheet, and drafts no other.
    assert not update_manifest(Ledger(tmp_path)).sheets
    assert sheet in (tmp_path / "release.yml").read_text()


def test_a_line_with_a_hash_is_a_row_if_it_fits_the_table(tmp_path):
    stated("inputs.md", "`#2,` and `#B,lung` are rows of a table with two columns")
    (path := tmp_path / "lines.csv").write_text("line,site\nA,skin\n#2,\n#B,lung\n# a remark\n")
    assert read_own_table(path).columns == {
        "line": ["A", "#2", "#B"],
        "site": ["skin", None, "lung"],
    }


def test_the_clinical_table_with_three_header_rows(tmp_path):
    days = stated("custom.md", "`death_days_to` holds the whole numbers {} and {}, and one NULL")
    page = (ROOT / "docs/custom.md").read_text()
    rows = re.findall(r"(?m)^\| (.*) \| (.*) \|$", page.partition("This becomes")[0])
    (path := tmp_path / "patients.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    assert read_own_table(path).columns["death_days_to"] == [*days, None]


def test_reads_in_the_normal_are_noise_or_inherited(tmp_path):
    tumour, *normals = stated(
        "genomes-data.md", "with {} in the tumour, {} in the normal is noise and {} is inherited"
    )

    def reads(fraction):
        return f"./.:{100 - round(100 * fraction)},{round(100 * fraction)}"

    rows = [f"1 9 . A C . PASS . GT:AD {reads(normal)} {reads(tumour)}" for normal in normals]
    (path := tmp_path / "pair.vcf").write_text(vcf(*rows, samples="NORMAL TUMOR"))
    assert read("mutations", path).calls("fault") == [(None,), ("inherited",)]
