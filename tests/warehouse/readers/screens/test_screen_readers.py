import csv
import gzip
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.screens import blocks
from oncomart.warehouse.roles import ROLES, roles_of

NAMES = sorted(role.name for role in roles_of("screens"))


class Collected:
    def __init__(self):
        self.parts, self.n_rows, self.dropped = defaultdict(list), 0, Counter()

    def write(self, table, rows):
        self.parts[table].append(rows if isinstance(rows, pd.DataFrame) else rows.to_pandas())

    def count(self, n_rows):
        self.n_rows += n_rows

    def drop(self, reason, n_rows, example):
        self.dropped[reason] += n_rows

    def __getitem__(self, table):
        return pd.concat(self.parts[f"raw.{table}"], ignore_index=True)


def read(role, path, text=None, **options):
    if text is not None:
        path.write_text(text)
    file, sink = InputFile(f"screens.{role}", path, options=options), Collected()
    ROLES[file.role].check(file)
    ROLES[file.role].read(file, sink)
    return sink


WRITERS = {
    "plain.csv": lambda frame, path: frame.to_csv(path),
    "packed.tsv.gz": lambda frame, path: frame.to_csv(path, sep="\t", na_rep="NA"),
    "zipped.csv.zip": lambda frame, path: frame.to_csv(path, na_rep="NaN"),
    "excel.csv": lambda frame, path: frame.to_csv(
        path, sep=";", decimal=",", encoding="utf-8-sig", lineterminator="\r\n"
    ),
    "titled.csv": lambda frame, path: path.write_text("# effects\n\n" + frame.to_csv() + "\n"),
    "index.parquet": lambda frame, path: frame.to_parquet(path),
    "remarks.csv": lambda frame, path: frame.assign(Remarks="redo").to_csv(path),
    "unnamed.csv": lambda frame, path: frame.assign(**{"": frame.index}).to_csv(path, index=False),
    "numbered.csv": lambda frame, path: frame.reset_index(names="what").to_csv(path),
    "last.csv": lambda frame, path: frame.assign(**{" model_id ": frame.index}).to_csv(
        path, index=False
    ),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("is_turned", [False, True])
def test_a_matrix_reads_the_same_however_it_is_saved(tmp_path, monkeypatch, name, is_turned):
    monkeypatch.setattr(blocks, "TURNED_ROWS", 2)
    values = [[0.5, np.nan, -2.25], [1.5, 3.0, 4.0]]
    frame = pd.DataFrame(values, ["ACH-1", "ACH-2"], ["KRAS (3845)", "MYC", "MYC2"])
    WRITERS[name](frame.T if is_turned else frame, tmp_path / name)
    rows = read("gene_effect", tmp_path / name)
    assert rows.dropped.total() == (name == "remarks.csv")
    assert rows["matrix_lines"].line_label.tolist() == ["ACH-1", "ACH-2"]
    assert rows["matrix_genes"].gene_label.tolist() == list(frame.columns)
    np.testing.assert_array_equal(np.stack(rows["matrix_genes"].measurements), frame.T)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Gene Symbol,NCBI Gene ID,A\nKRAS,3845,-1.5\n", {}),
        ("Gene\tsgRNA\tA|beta\tA|z\tA|fdr\nKRAS (3845)\t4\t-1.5\t-6\t0.05\n", {}),
        ("chr,start,gene,A,FDR\n12,25205246,KRAS (3845),-1.5,0.1\n", {}),
        ("gene\tA\nKRAS (3845)\t-1.5\t\n", {}),
        ('"" "A"\n"KRAS (3845)" -1.5\n', {}),
        ("gene,A\nKRAS (3845),-1.5\nTotal,-1.5\nSource: our lab,\n", {}),
        ("A,what,hits\n-1.5,KRAS (3845),3\n", {"id": "what", "exclude": ["Hits"]}),
    ],
)
def test_only_the_measurements_of_a_matrix_are_lines(tmp_path, text, options):
    found = read("gene_effect", tmp_path / "m", text, **options)
    assert found["matrix_lines"].query("not lines_in_rows").line_label.tolist() == ["A"]
    genes = found["matrix_genes"].query("not lines_in_rows")
    assert genes.gene_label.tolist() == ["KRAS (3845)"]
    assert np.stack(genes.measurements).tolist() == [[-1.5]]


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        ("-9999,999,1", {}, [np.nan, np.nan, 1]),
        ("-99,999,1200", {}, [np.nan, 999, 1200]),
        ("-88,0,1", {"missing": ["-88", "0"]}, [np.nan, np.nan, 1]),
    ],
)
def test_stand_ins_are_missing_and_counted(tmp_path, cells, options, expected):
    found = read("expression", tmp_path / "m", f",ACH-1,ACH-2,ACH-3\nMYC,{cells}\n", **options)
    np.testing.assert_array_equal(found["matrix_genes"].measurements[0], expected)
    assert found.dropped.total() == np.isnan(expected).sum()


def test_only_default_profiles_are_read_under_either_header(tmp_path):
    text = "ProfileID,is_default_entry,ModelID,MYC\nPR-a,False,ACH-1,9\nPR-b,True,ACH-1,2\n"
    assert read("expression", tmp_path / "m", text)["matrix_genes"].measurements[0] == [2]


def test_each_control_list_takes_its_own_column(tmp_path):
    for role, gene in (("common_essentials", "RPL3"), ("nonessentials", "OR1A1")):
        found = read(role, tmp_path / "c", "Essentials,Nonessentials\nRPL3,OR1A1\n")
        assert found["control_labels"].gene_label.tolist() == [gene]


def test_options_name_the_columns_of_a_map(tmp_path):
    found = read("guide_map", tmp_path / "g", "Ziel,Oligo\nKRAS,g1\n", guide="oligo", gene="Ziel")
    assert found["guide_alignments"].loc[0, ["guide", "gene_label"]].tolist() == ["g1", "KRAS"]


@pytest.mark.parametrize(
    ("role", "text", "message"),
    [
        ("gene_effect", "KRAS\tMYC\nA\t-1\t\nB\t-2\t\n", "'KRAS' may head the first .* second"),
        ("gene_effect", "KRAS,MYC,\nA,-1,0.5\nB,-2,0.5\n", "'KRAS' may head the first .* second"),
        ("gene_effect", "KRAS,-1.5\nMYC,0.5\n", "the first row holds values"),
        ("gene_effect", "hits,A\n673,-1\n25,0\n", "is it 'hits'. Say so in the option `id`"),
        ("gene_effect", "a,b,A\nKRAS,MYC,1\nTP53,MAX,0\n", "is it 'a' or 'b'"),
        ("gene_effect", "gene,line,effect\nMYC,a,1\nMYC,b,2\n", "a row for each gene and line"),
        ("gene_effect", "sgRNA,gene,A\ng1,MYC,1\ng2,MYC,2\n", "a row for each guide"),
        ("gene_effect", "id,num,neg|lfc\nMYC,4,-1\n", "MAGeCK's test"),
        ("nonessentials", "Essentials\nRPL3\n", "swapped"),
        ("confounders", "depth,days\n1,14\n5,21\n", "the option `line`"),
        ("gene_effect", ",ACH-1,ACH-1\nKRAS,1,2\n", "line 1: the cell line 'ACH-1' is there twice"),
        ("gene_effect", ",KRAS\nACH-1,1\nACH-2,high\n", "line 3: .*'high' is not a number"),
        ("gene_effect", ",KRAS,MYC\n", "no rows"),
        ("gene_effect", "Gene\nKRAS\n", "takes a matrix"),
        ("expression", "ModelID,IsDefaultEntryForModel,MYC\nACH-1,No,1\n", "no row has Yes"),
        ("expression", "ModelID,IsDefaultEntryForModel,MYC\nACH-1,Ja,1\n", "line 2: .*'Ja'"),
        ("guide_lfc", ",r1,r1\ng,1,2\n", "line 1: the replicate 'r1' is there twice"),
        ("guide_lfc", ",r1\ng,1\ng,2\n", "'g' is there twice with different values"),
        ("guide_map", "sgRNA,Target\ng,KRAS\n", "'Gene'.* is missing"),
        ("replicate_map", "replicate,line\nr,a\nr,b\n", "line 3: the replicate 'r' is described"),
        ("models", "ModelID,lineage\nACH-1,skin\nACH-1,bone\n", "line 3: the cell line 'ACH-1'"),
        ("mutations", "Hugo_Symbol,Variant_Classification\nMYC,Silent\n", "'ModelID'.* is missing"),
        ("confounders", "line,depth\na,1\nb,2\nc,deep\n", "line 4: .*'deep' is not a number"),
        ("confounders", "line,ScreenNNMD\na,(5.5)\n", "line 2: .* is not a number"),
        ("confounders", "line\na\n", "no column of confounders"),
    ],
)
def test_a_fault_is_named(tmp_path, role, text, message):
    (tmp_path / "input.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read(role, tmp_path / "input.csv")


HEADERS = ["", "ModelID", "Gene", "sgRNA", "replicate", "ScreenID", "IsDefaultEntryForModel"]
HEADERS += ["ACH-1", "MYC", "cas9_activity", "StrippedCellLineName", "partner", "A" * 20, "entrez"]
CELLS = ["", "NA", "1", "2.5", "0", "Yes", "ACH-1", "KRAS", "#"]


@pytest.mark.parametrize("role", NAMES)
@given(data=st.data())
def test_any_table_gives_rows_or_our_own_error(tmp_path_factory, role, data):
    header = data.draw(st.lists(st.sampled_from(HEADERS), min_size=1, max_size=4))
    row = st.lists(st.sampled_from(CELLS), min_size=len(header), max_size=len(header))
    rows = data.draw(st.lists(row, max_size=4))
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("".join(",".join(cells) + "\n" for cells in [header, *rows]))
    try:
        found = read(role, path)
    except InputError:
        return
    assert sum(n for reason, n in found.dropped.items() if "(" not in reason) <= found.n_rows
    assert 0 < found.n_rows <= max(len(rows) + 1, len(header))


@pytest.mark.parametrize(
    ("role", "name", "table", "key"),
    [
        ("guide_map", "Achilles_guide_map.csv.gz", "guide_alignments", None),
        ("replicate_map", "Achilles_replicate_map.csv", "replicates", None),
        ("models", "sample_info.csv", "cell_lines", None),
        ("confounders", "AchillesScreenQCReport.excerpt.csv", "line_confounders", "line"),
        ("confounders", "sample_info.csv", "line_confounders", "line"),
    ],
)
def test_real_files_keep_or_count_every_row(real_data, role, name, table, key):
    path = real_data / "formats" / "screens" / name
    with (gzip.open if name.endswith(".gz") else open)(path, "rt", newline="") as text:
        n_rows = len(list(csv.DictReader(text)))
    found = read(role, path)
    n_kept = found[table][key].nunique() if key else len(found[table])
    n_dropped = sum(n for reason, n in found.dropped.items() if "(cells)" not in reason)
    assert found.n_rows == n_rows == n_kept + n_dropped


def test_a_models_table_gives_only_its_screen_quality_as_confounders(tmp_path):
    (tmp_path / "sample_info.csv").write_text(
        "DepMap_ID,stripped_cell_line_name,lineage,cell_line_NNMD,cas9_activity\n"
        "ACH-1,A,skin,-3,50\nACH-2,B,bone,-4,good\nACH-3,C,bone,,70\n"
    )
    found = read("confounders", tmp_path / "sample_info.csv")
    numbers = found["line_confounders"].dropna(subset="number").groupby("confounder").number
    assert numbers.apply(list).to_dict() == {"nnmd": [-3, -4], "cas9_activity": [50, 70]}
    assert set(found["line_confounders"].confounder) == {"nnmd", "cas9_activity"}
    assert found.dropped == {"remark in place of a Cas9 activity (cells)": 1}
