"""Examples of the manual, each read from its page or written as the page describes it."""

import duckdb

from oncomart.warehouse.build.inline import MemorySink
from oncomart.warehouse.fetch.ledger import Ledger
from oncomart.warehouse.fetch.manifest import update_manifest
from oncomart.warehouse.readers.tables import Column, read_columns
from tests.manual import blocks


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
