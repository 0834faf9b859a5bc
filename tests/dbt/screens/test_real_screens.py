import pandas as pd
import pytest
import yaml

from oncomart.warehouse.errors import InputErrors
from tests.dbt.screens.screen_files import ACCOUNTS, build, dropped, lookup

SIZES = """
    select dataset, [count(distinct gene_id), count(distinct model_id)]
    from core.gene_effects group by dataset
"""


def test_the_pilot_keeps_every_gene_and_its_medians_match_pandas(real_data):
    tables = build(real_data / "pilot.yml", ["core.gene_effects", "core.guide_effects"])
    assert lookup(tables, SIZES)["primary"] == [883, 44]

    folder = real_data / "screens" / "avana-44"
    lfc = pd.read_csv(folder / "AvanaLogfoldChange.csv.gz", index_col=0)
    sequences = pd.read_csv(folder / "AvanaSequenceMap.csv", index_col=0)
    lines = sequences.cell_line_name[sequences.PassesQC & (sequences.cell_line_name != "pDNA")]
    expected = lfc[lines.index].T.groupby(lines).median().T.stack().dropna()
    found = pd.Series(lookup(tables, "select guide, model_id, lfc from core.guide_effects"))
    assert len(found) == len(expected)
    assert found[expected.index].to_numpy() == pytest.approx(expected.to_numpy(), abs=1e-6)


def test_repeated_symbols_of_the_392_lines_are_counted(real_data):
    tables = build(real_data / "screens-392.yml", ["core.gene_effects", *ACCOUNTS])
    assert lookup(tables, SIZES)["primary"] == [463, 392]
    assert sum(dropped(tables, "gene_effect").values()) == 488 - 463


def test_two_analyses_of_the_same_reads_are_refused(real_data, tmp_path):
    folder = real_data / "screens" / "avana-44"
    screens = {
        "gene_effect": str(folder / "AvanaGeneEffect.csv.gz"),
        "second_crispr": str(folder / "AvanaNaiveGeneEffect.csv.gz"),
    }
    release = {"name": "t", "gene_names": str(real_data / "genes/hgnc.tsv.gz"), "screens": screens}
    (tmp_path / "release.yml").write_text(yaml.safe_dump(release))
    with pytest.raises(InputErrors, match="same measurements"):
        build(tmp_path / "release.yml", ["intermediate.effect_profiles"])
