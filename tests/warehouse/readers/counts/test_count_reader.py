import io
from collections import Counter, defaultdict

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.counts.counts import check, read

TABLE = "sgRNA,Gene,t0,A_1,A_2\ng1,KRAS,1,10,20\ng2,TP53,2,11,21\n"
SHEET = "sample,cell_line\nt0,pDNA\nA_1,A\nA_2,A\n"
ONE_LINE = {"line": "A", "reference": ["t0"]}


class Collected:
    def __init__(self):
        self.parts, self.dropped = defaultdict(list), Counter()

    def write(self, table, rows):
        self.parts[table].append(rows if isinstance(rows, pd.DataFrame) else rows.to_pandas())

    def count(self, n_rows):
        self.n_rows = n_rows

    def drop(self, reason, n_rows, example):
        self.dropped[reason] += n_rows


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counts")

    def run(table, **options):
        for key, text in {"path": table, **options}.items():
            if key in ("path", "samples", "library", "guide_map", "replicate_map"):
                options[key] = folder / f"{key}.csv"
                options[key].write_text(text)
        file, sink = (
            InputFile("screens.read_counts", options.pop("path"), options=options),
            Collected(),
        )
        check(file)
        read(file, sink)
        guides, samples = (pd.concat(sink.parts[f"raw.count_{n}"]) for n in ("guides", "samples"))
        return guides.set_index("guide"), samples.set_index("sample"), sink.dropped

    return run


def table_of(*samples):
    return f"sgRNA,Gene,{','.join(samples)}\n" + "".join(
        f"g{n},KRAS{',5' * len(samples)}\n" for n in range(2)
    )


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (TABLE.replace("11", "11.5"), ONE_LINE, "line 3: in column 'A_1', 11.5 is a fraction"),
        (TABLE.replace("21", "-2"), ONE_LINE, "line 3: in column 'A_2', -2 is a negative count"),
        (TABLE, {"line": "A"}, "it has no `reference`"),
        (TABLE, {**ONE_LINE, "reference": ["T0"]}, "not a column. Did you mean `t0`"),
        (TABLE, {"samples": SHEET.replace("pDNA", "A")}, "'t0' has no reference"),
        (TABLE, {"samples": "sample,cell_line\nx,pDNA\ny,A\n"}, "sheet matches no column"),
        (TABLE, {"samples": SHEET.replace("A_2", "A_2x")}, "Spell them alike"),
        (TABLE, {"samples": SHEET + "A_2,B\n"}, "line 5: the sample 'A_2' is described twice"),
        (TABLE, {"samples": "sample,cell_line\n,pDNA\n,A\n"}, "no row names a sample"),
        (TABLE, {"samples": SHEET, **ONE_LINE}, "not both"),
        (TABLE, {**ONE_LINE, "library": "sgRNA,gene\nx,KRAS\ny,TP53\n"}, "for another library"),
        (TABLE.replace("g2", "g1"), ONE_LINE, "'g1' is there twice with different counts"),
        (TABLE.replace("A_2", "A_1"), ONE_LINE, "'A_1' is there twice"),
        (TABLE.replace("Gene", "x"), ONE_LINE, "no column is called `gene`"),
    ],
)
def test_a_fault_is_named(load, table, options, cause):
    with pytest.raises(InputError, match=cause):
        load(table, **options)


def test_control_guides_are_no_genes_but_genes_with_such_names_are(load):
    controls = ["NON-TARGETING", "NonTargetingControlGuideForHuman_0001", "Safe_harbor", "AAVS1"]
    controls += ["NTC", "LacZ", "ONE_NON-GENE_SITE", "NO_CURRENT_12", "CTRL00012"]
    genes = ["CTRL", "NONO", "SAFB", "NT5E", "NTS", "LUC7L", "NEGR1"]
    rows = [f"g{n},{label},1,2,3" for n, label in enumerate(controls + genes)]
    text = "\n".join([TABLE.splitlines()[0], *rows, "CTRL007,,1,2,3", "lost,NA,1,2,3"])
    guides, _, dropped = load(text, **ONE_LINE)
    assert guides.gene_label.dropna().tolist() == genes
    assert guides.gene_label.isna().sum() == len(controls) + 1
    assert dropped == {"no gene named": 1}
    many = TABLE + "".join(f"c{n},CTRL,1,2,3\n" for n in range(50))
    assert load(many, **ONE_LINE)[0].gene_label.count() == 2


def test_the_library_gives_genes_and_sites_and_so_can_a_guides_name(load):
    text = TABLE + "X_CCDS1.1_ex3_19:58862927-58862950:-_5-1,X,1,2,3\ng3,A,1,2,3\n"
    library = "CODE,GENES,CHRM,STARTpos\ng1,NRAS,chr1,100\ng3,A,2,5\ng3,B,3,6\n"
    guides, _, dropped = load(text, library=library, **ONE_LINE)
    assert guides.gene_label.tolist() == ["NRAS", "TP53", "X"]
    assert guides[["chrom", "position"]].dropna().to_numpy().tolist() == [
        ["1", 100],
        ["19", 58862927],
    ]
    assert dropped == {"guide of several genes": 1}


def test_each_replicate_gets_its_own_reference(load):
    sheet = (
        "sample,cell_line,days,reference\np1,pDNA,0,\np2,pDNA,0,\n"
        "a,A,14,\nb0,B,0,\nb,B,14,\nc,C,14,p2\n"
    )
    _, samples, dropped = load(table_of("p1", "p2", "a", "b0", "b", "c", "spare"), samples=sheet)
    assert samples.reference_positions.dropna().to_dict() == {"a": [0, 1], "b": [3], "c": [1]}
    assert dropped == {"not in the sample sheet (columns)": 1}


def test_sets_of_replicates_are_separate_screens(load):
    names = ["M_c9R2", "M_c9R3", "M_R5", "M_R6", "N_a", "N_b", "N_other3"]
    sheet = "sample,cell_line\nt0,pDNA\n" + "".join(f"{name},{name[0]}\n" for name in names)
    screens = load(table_of("t0", *names), samples=sheet)[1].screen.dropna()
    assert screens.tolist() == ["M_c9", "M_c9", "M", "M", "N", "N", "N"]


@settings(max_examples=4)
@given(st.lists(st.integers(0, 10**7), min_size=12, max_size=12), st.booleans())
def test_depmaps_counts_are_read_either_way_round(load, numbers, is_turned):
    maps = {
        "guide_map": "sgRNA,GenomeAlignment,Gene,UsedByChronos\nAAA,chr3_1387_-,RHOA (387),True\n"
        "CCC,chrX_5000_+,AR (367),True\nGGG,chr1_1000_+,AR (367),False\n",
        "replicate_map": "SequenceID,ScreenID,ModelID,pDNABatch,PassesQC\nb3,pDNA,pDNA,3,True\n"
        "b4,pDNA,pDNA,4,True\nr1,SC-1.AV01,ACH-1,4,True\nr2,SC-1.AV01,ACH-1,4,False\n",
    }
    rows = {"AAA": numbers[:4], "CCC": numbers[4:8], "GGG": numbers[8:]}
    frame, text = pd.DataFrame(rows, ["b3", "b4", "r1", "r2"]), io.StringIO()
    (frame if is_turned else frame.T).to_csv(text)
    guides, samples, _ = load(text.getvalue(), **maps)
    assert guides.counts.map(list).to_dict() == {"AAA": rows["AAA"], "CCC": rows["CCC"]}
    assert guides.chrom.tolist() == ["3", "X"]
    used = samples.dropna(subset="line_label")
    assert used[["screen", "reference_positions"]].to_numpy().tolist() == [["SC-1.AV01", [1]]]
