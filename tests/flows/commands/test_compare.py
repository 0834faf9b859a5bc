import io
import json

import duckdb
import numpy as np
import pandas as pd
import pytest

from oncomart.flows.compare import compare
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.home import Home
from tests.ml.screens.test_groups import limma
from tests.support import oncomart


@pytest.fixture(scope="module")
def truth(demo_inputs):
    return pd.read_csv(demo_inputs / "truth" / "dependencies.csv")


@pytest.fixture(scope="module")
def lineage(demo_release, truth):
    """A planted lineage, and its screened lines."""
    name = truth.query("kind == 'lineage'")["driver"].iloc[0]
    query = """
        from core.models where lineage = ? and model_id in
            (select model_id from core.gene_effects where dataset = 'primary') order by model_id
    """
    return name, demo_release.execute(query, [name]).df()


def test_a_planted_oncogene_leads_its_own_mutants(demo_home, truth):
    gene = truth.query("kind == 'mutation' and driver == symbol")["symbol"].iloc[0]
    done = oncomart("compare", "--mutated", gene.lower(), "--format", "json", "--home", demo_home)
    first = json.loads(done.stdout)[0]
    assert (first["symbol"], first["dependency_class"]) == (gene, "selective")
    assert first["difference"] < -0.7
    assert first["fdr"] < 0.01
    assert f"{first['n_group']} {gene}-mutated lines against {first['n_others']}" in done.stderr


def test_a_lineage_and_a_file_of_its_lines_are_one_group(demo_home, truth, lineage, tmp_path):
    name, lines = lineage
    by_name = compare(demo_home, lineage=name.upper())
    planted = set(truth.loc[truth["driver"] == name, "symbol"])
    assert set(by_name.genes["symbol"][: len(planted)]) == planted
    typed = ["Cell line", lines["model_id"][0], *lines["name"].str.lower(), ""]
    (tmp_path / "lines.csv").write_text("\ufeff" + "\r\n".join(typed), newline="")
    by_file = compare(demo_home, lines=tmp_path / "lines.csv")
    assert by_file.group == by_name.group == lines["model_id"].tolist()


def test_refusals_name_the_cause_and_the_nearest_names(demo_home, truth, lineage):
    (name, lines), gene = lineage, truth["symbol"][0]
    cases = [
        ({}, "name one group"),
        ({"lineage": name, "mutated": gene}, "name one group"),
        ({"lineage": name + "x"}, f"Near: {name}"),
        ({"mutated": gene + "XX"}, f"Near: .*{gene}"),
        ({"lines": [lines["name"][0] + "xx"]}, f"near: .*{lines['name'][0]}"),
        ({"lines": lines["model_id"][:2]}, "2 listed lines against .* each side needs 3"),
        ({"lines": lines["model_id"], "within": name}, "against 0 other"),
    ]
    for choice, message in cases:
        with pytest.raises(OncomartError, match=message):
            compare(demo_home, **choice)


def test_braf_leads_in_mutant_skin_lines_as_in_limma(screens392_home):
    choice = ("--mutated", "BRAF", "--within", "Skin", "--format", "csv")
    genes = pd.read_csv(io.StringIO(oncomart("compare", *choice, "--home", screens392_home).stdout))
    assert genes.loc[0, ["symbol", "n_group", "n_others"]].tolist() == ["BRAF", 22, 7]
    found = compare(screens392_home, mutated="BRAF", within="Skin")
    with duckdb.connect(Home(screens392_home).database(), read_only=True) as db:
        cells = db.sql("from core.gene_effects where dataset = 'primary'").df()
    effects = cells.pivot(index="gene_id", columns="model_id", values="effect")
    effects = effects.loc[genes["gene_id"], found.group + found.others]
    expected = limma(effects.to_numpy(), effects.columns.isin(found.group))
    for ours, theirs in {"difference": "logFC", "t": "t", "fdr": "adj.P.Val"}.items():
        np.testing.assert_allclose(genes[ours], expected[theirs], rtol=1e-5)


def test_a_planted_drug_and_a_planted_disease_lead_to_their_genes(demo_home, demo_inputs):
    drugs, diseases = (
        pd.read_csv(demo_inputs / "truth" / f"{name}.csv") for name in ("drugs", "diseases")
    )
    drug = drugs.query("kind == 'on_target' and target_kind == 'mutation'").iloc[0]
    assert compare(demo_home, drug=drug["drug"]).genes["symbol"][0] == drug["symbol"]
    found = compare(demo_home, disease=diseases["disease"][0], against="Skin")
    assert set(diseases["symbol"]) <= set(found.genes["symbol"][:10])
    assert found.description.endswith("other Skin lines")
