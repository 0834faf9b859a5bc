import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genes.notes import check_paralogs
from oncomart.warehouse.readers.genes.rows import Uncounted
from tests.dbt.screens.screen_files import BRAF, HRAS, KRAS, NRAS, lookup, write_release
from tests.support import build_tables

BIOMART = (
    "Gene stable ID\tGene name\tHuman paralogue gene stable ID\t"
    "Human paralogue associated gene name\tParalogue %id. target Human gene identical to query gene"
)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("symbol_A1,symbol_A2,sequence_identity_pct\nKRAS,NRAS,85", ["KRAS", "NRAS", 85]),
        ("identity,gene,paralog\n85,KRAS,NRAS", ["KRAS", "NRAS", 85]),
        (f"{BIOMART}\nENSG1\tKRAS\tENSG2\tNRAS\t85", ["KRAS (ENSG1)", "NRAS (ENSG2)", 85]),
        ("KRAS\tNRAS", ["KRAS", "NRAS"]),
    ],
)
def test_layouts_of_paralogs(tmp_path, text, row):
    (path := tmp_path / "pairs.txt").write_text(text + "\n")
    (batch,) = check_paralogs(InputFile("screens.paralogs", path)).batches(Uncounted())
    assert list(batch.drop_columns("line").to_pylist()[0].values()) == row


def test_a_plain_list_is_no_pairs(tmp_path):
    (path := tmp_path / "pairs.txt").write_text("KRAS\nNRAS\n")
    with pytest.raises(InputError, match="two columns"):
        check_paralogs(InputFile("screens.paralogs", path))


def test_notes_and_paralogs_reach_their_genes_and_the_rest_is_counted(tmp_path):
    pairs = (
        "gene_a,gene_b,identity\nKRAS,NRAS,0.8\nNRAS,KRAS,0.9\nHRAS,KRAS,\nMYC,MYC,1\nMYC,NOPE,1"
    )
    manifest = write_release(tmp_path, gene_effect="ModelID,KRAS\na,-1", paralogs=pairs)
    notes = "Gene,Tier,Drug\nKRAS,01,=x\nKRAS2,9,old\nbraf,1,\nNOPE,2,y\n"
    (tmp_path / "drugs.v2.csv").write_text(notes)
    manifest.write_text(manifest.read_text() + "gene_notes: [drugs.v2.csv]\n")
    tables = build_tables(
        manifest, "core.gene_notes", "core.paralogs", "intermediate.genes_dropped"
    )
    found = lookup(tables, "select gene_id, source, note, value from core.gene_notes")
    expected = {(KRAS, "Tier"): "01", (KRAS, "Drug"): "=x", (BRAF, "Tier"): "1"}
    assert found == {(gene, "drugs", note): value for (gene, note), value in expected.items()}
    found = lookup(tables, "select gene_id, paralog_id, identity from core.paralogs")
    assert found == {(KRAS, NRAS): 90, (NRAS, KRAS): 90, (KRAS, HRAS): None, (HRAS, KRAS): None}
    counts = lookup(
        tables, "select role, sum(n_rows) from intermediate.genes_dropped group by role"
    )
    assert counts == {"gene_notes": 2, "screens.paralogs": 2}
