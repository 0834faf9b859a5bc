import duckdb
import pytest
from typer.testing import CliRunner

from oncomart.flows.commands.cli import build_app
from oncomart.flows.genes import look_up
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.home import Home

RELEASE = """
    create schema core;
    create schema scores;
    create table core.genes as
    select 'HGNC:' || n as gene_id, 'G' || n as symbol, n as entrez_id, null::varchar as ensembl_id,
        true as in_hgnc, true as is_protein_coding
    from range(1, 41) as numbers(n);
    create table core.gene_aliases as
    select symbol as alias, gene_id, 'symbol' as kind, 2 as trust from core.genes
    union all select entrez_id::varchar, gene_id, 'entrez_id', 1 from core.genes
    union all from (values
        ('OLD1', 'HGNC:1', 'previous_symbol', 3),
        ('TWO', 'HGNC:1', 'alias', 4), ('TWO', 'HGNC:2', 'alias', 4)
    );
    create table scores.targets as
    select gene_id, symbol, 3 as n_models, null::double as confidence
    from core.genes where entrez_id <= 30;
    create table core.gene_set_members as
    select 'x.gmt' as collection, if(entrez_id <= 5, 'first', 'rest') as gene_set_id,
        gene_set_id as gene_set, gene_id
    from core.genes;
"""


@pytest.fixture(autouse=True)
def release(monkeypatch):
    db = duckdb.connect().execute(RELEASE)
    monkeypatch.setattr(Home, "connect", lambda *_, **__: db.cursor())


@pytest.mark.parametrize("header", ["", "Gene\n"])
def test_a_list_gives_its_rows_in_order_and_names_what_it_lacks(tmp_path, header):
    (tmp_path / "list.txt").write_text(f"{header}G3\nOLD1\nX (2)\ng3\nFOO1\nTWO\n1-Mar\nG40\n")
    done = CliRunner().invoke(build_app(), ["genes", str(tmp_path / "list.txt"), "--format", "csv"])
    assert [row.split(",")[1] for row in done.stdout.split()] == ["symbol", "G3", "G1", "G2"]
    for remark in ("release): FOO1", "several genes): TWO", "number): 1-Mar", "this release: G40"):
        assert remark in done.stderr


@pytest.mark.parametrize(("output_format", "is_shown"), [("table", False), ("csv", True)])
def test_only_the_terminal_leaves_out_an_empty_column(tmp_path, output_format, is_shown):
    (path := tmp_path / "list.txt").write_text("G3\n")
    done = CliRunner().invoke(build_app(), ["genes", str(path), "--format", output_format])
    assert "n_models" in done.stdout
    assert ("confidence" in done.stdout) == is_shown


def test_a_list_is_tested_against_the_screened_genes_or_its_own_background():
    names = ["G1", "G2", "G3", "G40"]
    found = look_up(names, enrichment=True)
    assert found.enrichment.p_value[0] == pytest.approx(5 / 30 * 4 / 29 * 3 / 28)
    assert found.notes[-1].endswith("screened genes: G40")
    found = look_up(names, enrichment=True, background=[f"G{n}" for n in range(1, 11)])
    assert found.enrichment.p_value[0] == pytest.approx(5 / 10 * 4 / 9 * 3 / 8)


def test_a_list_without_a_gene_is_refused():
    with pytest.raises(OncomartError, match="no name in the list"):
        look_up(["' or 1 --"])
