"""One set of responses, saved as GDSC, PRISM and a lab would, gives one set of drugs."""

import numpy as np
import pandas as pd
import pytest

from oncomart.warehouse.errors import InputError
from tests.dbt.screens.screen_files import HGNC
from tests.support import build_tables
from tests.warehouse.readers.tables.role_samples import read_as

N_LINES = 40
LINES = pd.DataFrame(
    {
        "ModelID": [f"ACH-{n:06d}" for n in range(N_LINES)],
        "SangerModelID": [f"SIDM{n:05d}" for n in range(N_LINES)],
        "COSMICID": 900000.0 + np.arange(N_LINES),
    }
)
TABLES = ("core.drugs", "core.drug_responses", "scores.drug_checks", "results.drug_tests")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, generator = tmp_path_factory.mktemp("drugs"), np.random.default_rng(0)
    effects = pd.DataFrame(generator.normal(size=(N_LINES, 3)), LINES["ModelID"])
    effects.columns = ["KRAS", "BRAF", "TP53"]
    response = effects["BRAF"].to_numpy() + generator.normal(0, 0.3, N_LINES)
    gdsc = {"DRUG_ID": 7, "DRUG_NAME": "Aminib", "COSMIC_ID": LINES["COSMICID"].astype(int)}
    prism = {"broad_id": "BRD-K00000001-001-01-1", "depmap_id": LINES["ModelID"], "name": "bemimab"}
    prism |= {"target": "BRAF, RAF family", "passed_str_profiling": True, "auc": 1 + response / 9}
    failed = pd.DataFrame(prism).head(1).assign(passed_str_profiling=False, auc=9)
    files = {
        "models.csv": LINES,
        "effects.csv": effects.reset_index(),
        "gdsc.csv": pd.DataFrame(gdsc | {"LN_IC50": response, "AUC": 1 - response}),
        "prism.csv": pd.concat([pd.DataFrame(prism), failed]),
        "aac.csv": pd.DataFrame({"": LINES["SangerModelID"], "BRD:BRD-A00000002-1": -response}),
        "lab.csv": pd.DataFrame(
            [np.exp(3 * response)] * 3, ["Dodib", "DODIB", "Mean"], LINES["ModelID"]
        )
        .rename_axis("drug")
        .reset_index(),
        "drugs.csv": pd.DataFrame(
            {"broad_id": ["A00000002", 7], "name": ["Cecanib", "Aminib"], "target": "BRAF;KRAS2"}
        ),
    }
    for name, rows in files.items():
        rows.to_csv(folder / name, index=False)
    (folder / "hgnc.csv").write_text(HGNC)
    (folder / "release.yml").write_text("""
name: drugs
gene_names: hgnc.csv
screens:
  models: models.csv
  gene_effect: effects.csv
  drugs: drugs.csv
  drug_response: [gdsc.csv, prism.csv, aac.csv, {path: lab.csv, sensitive: low}]
""")
    return build_tables(folder / "release.yml", *TABLES), response


def test_every_layout_and_measure_gives_the_same_responses(built):
    db, response = built
    found = db.sql("from core.drug_responses").df().pivot(index="model_id", columns="drug")
    assert found.shape == (N_LINES, 4)
    expected = (response - response.mean()) / response.std()
    np.testing.assert_allclose(found.to_numpy().T, [expected] * 4, atol=1e-4)
    checks = db.sql("select file, sensitive, is_logged from scores.drug_checks order by file")
    assert checks.fetchall() == [
        ("aac.csv", "high", False),
        ("gdsc.csv", "low", False),
        ("lab.csv", "low", True),
        ("prism.csv", "low", False),
    ]


def test_drugs_get_their_names_and_targets_and_the_right_gene_first(built):
    db, _ = built
    assert db.sql("select drug, targets, n_assays from core.drugs").fetchall() == [
        ("Aminib", "BRAF, KRAS", 1),
        ("Cecanib", "BRAF, KRAS", 1),
        ("DODIB", None, 2),
        ("bemimab", "BRAF", 1),
    ]
    best = db.sql("from results.drug_tests where is_supported order by drug").df()
    assert best[["rank", "is_target"]].to_numpy().tolist() == [[1, t] for t in (1, 1, 0, 1)]
    assert best["gene_id"].nunique() == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("drug,cell_line,score\nA,B,1\n", "holds the values. Name it in the option `value`"),
        ("drug,who,IC50\nA,B,1\n", "holds the lines. Name it in the option `line`"),
        ("drug,cell_line,IC50\nA,B,1\nA,C,>10\n", "'>10' is not a number"),
    ],
)
def test_an_unclear_long_table_is_refused_with_its_remedy(tmp_path, text, message):
    (tmp_path / "responses.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_as("screens.drug_response", tmp_path / "responses.csv")
