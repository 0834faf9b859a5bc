import numpy as np
import pandas as pd

from oncomart.ml.counts.selectivity import compare_with_public
from oncomart.ml.counts.settings import CountsSettings

GENES = [f"G{number}" for number in range(600)]
BIASED, NEEDED = GENES[100:130], "G200"


def compare(lines, libraries=("a",), public_needs=False):
    """Library `a` depletes BIASED in every line. The first line truly needs NEEDED."""
    random = np.random.default_rng(0)
    usual = pd.Series(np.where(np.arange(600) < 100, -1.0, 0), GENES)
    public = pd.DataFrame({f"P{n}": usual + random.normal(0, 0.1, 600) for n in range(40)})
    public.loc[NEEDED, "P0"] -= public_needs
    tables = []
    for library in libraries:
        for line in lines:
            effect = usual * 1.3 + random.normal(0, 0.1, 600)
            effect[BIASED] -= 0.8 * (library == "a")
            effect[NEEDED] -= line == lines[0]
            table = effect.rename_axis("gene_id").reset_index(name="effect")
            tables.append(table.assign(model_id=line, library=library))
    rows = compare_with_public(pd.concat(tables), public, CountsSettings())
    return rows.set_index(["model_id", "gene_id"])


def test_a_librarys_bias_is_measured_and_is_not_selectivity():
    rows = compare(["A", "B", "C", "D"]).loc["A"]
    assert rows.is_selective[NEEDED]
    assert rows.public_share_stronger[NEEDED] == 0
    assert not rows.is_selective[BIASED].any()
    assert abs(rows.library_bias[BIASED].median() + 0.8) < 0.1
    assert rows.is_selective.sum() <= 3


def test_one_line_in_one_library_cannot_tell():
    rows = compare(["A"]).loc["A"]
    assert rows.is_selective[[*BIASED, NEEDED]].isna().all()
    assert not rows.is_selective.any()


def test_a_second_library_or_the_public_screen_of_the_line_can():
    for rows in compare(["A"], "ab").loc["A"], compare(["P0"], public_needs=True).loc["P0"]:
        assert rows.is_selective[NEEDED]
        assert not rows.is_selective[BIASED].any()
