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
        genes = sink.parts["raw.count_guide_genes"][0].groupby("guide").gene_label.agg(" ".join)
        guides = guides.assign(gene_label=guides.guide.map(genes))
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
        (TABLE, {**ONE_LINE, "control_guides": ["KRA"]}, "no guide has the gene 'KRA'"),
        (TABLE, {**ONE_LINE, "control": ["DMSO"]}, "is no arm of the sheet"),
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
    assert guides.is_control.sum() == len(controls) + 1
    assert not guides.is_control["lost"]
    assert not dropped
    many = TABLE + "".join(f"c{n},CTRL,1,2,3\n" for n in range(50))
    assert load(many, **ONE_LINE)[0].gene_label.count() == 2


def test_the_library_gives_genes_and_sites_and_so_can_a_guides_name(load):
    text = TABLE + "X_CCDS1.1_ex3_19:58862927-58862950:-_5-1,X,1,2,3\ng3,A,1,2,3\n"
    library = "CODE,GENES,CHRM,STARTpos\ng1,NRAS,chr1,100\ng3,A,2,5\ng3,B,3,6\n"
    guides, _, dropped = load(text, library=library, **ONE_LINE)
    assert guides.gene_label.tolist() == ["NRAS", "TP53", "X", "A B"]
    assert guides[["chrom", "position"]].dropna().to_numpy().tolist() == [
        ["1", 100],
        ["19", 58862927],
        ["2", 5],
    ]
    assert not dropped


def test_each_replicate_gets_its_own_reference(load):
    sheet = (
        "sample,cell_line,days,reference\np1,pDNA,0,\np2,pDNA,0,\n"
        "a,A,14,\nb0,B,0,\nb,B,14,\nc,C,14,p2\n"
    )
    _, samples, dropped = load(table_of("p1", "p2", "a", "b0", "b", "c", "spare"), samples=sheet)
    assert samples.reference_positions.dropna().to_dict() == {"a": [], "b": [3], "c": [1]}
    assert samples.spare_positions.dropna().to_dict() == {"a": [0, 1], "b": [0, 1], "c": []}
    assert dropped == {"not in the sample sheet (columns)": 1}


def test_sets_of_replicates_are_separate_screens(load):
    names = ["M_c9R2", "M_c9R3", "M_R5", "M_R6", "N_a", "N_b", "N_other3"]
    sheet = "sample,cell_line\nt0,pDNA\n" + "".join(f"{name},{name[0]}\n" for name in names)
    screens = load(table_of("t0", *names), samples=sheet)[1].screen.dropna()
    assert screens.tolist() == ["M_c9", "M_c9", "M", "M"]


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
    assert guides.counts.map(list).to_dict() == rows
    assert guides.chrom.tolist() == ["3", "X", "1"]
    used = samples.dropna(subset="line_label").query("passes_qc")
    assert used[["screen", "reference_positions"]].to_numpy().tolist() == [["SC-1.AV01", [1]]]


def arms_of(load, header, *cells, **options):
    rows = "".join(f"s{at},A,{own}\n" for at, own in enumerate(cells))
    table = table_of(*(f"s{at}" for at in range(len(cells))))
    samples = load(table, samples=f"sample,cell_line,{header}\n{rows}", **options)[1]
    return samples.condition.fillna("").tolist(), samples.is_control_arm.tolist()


@pytest.mark.parametrize(
    ("header", "control", "other"),
    [
        ("condition", "DMSO", "olaparib"),
        ("Treatment", "vehicle (0.1% DMSO)", "untreated"),
        ("drug", "", "olaparib"),
        ("drug", "Untreated", "olaparib"),
        ("genotype", "TP53 wild-type", "TP53 KO"),
        ("condition", "no dox", "dox"),
        ("condition", "", "T-5224"),
        ("drug", "", "T3"),
        ("condition", "vehicle", "T3"),
        ("treatment", "", "D3"),
    ],
)
def test_the_control_arm_is_known_by_its_usual_names(load, header, control, other):
    assert arms_of(load, header, other, control) == ([other, control], [False, True])


@pytest.mark.parametrize("arms", [("low", "high"), ("mock", "ctrl"), ("olaparib", "olaparib")])
def test_a_control_arm_that_no_name_tells_is_asked_for(load, arms):
    with pytest.raises(InputError, match="which arm of A is the control"):
        arms_of(load, "condition", *arms)


def test_the_option_names_the_control_arm(load):
    assert arms_of(load, "condition", "Low", "DMSO", control=["low"])[1] == [True, False]


def test_several_arms_that_the_option_names_are_one_control(load):
    assert arms_of(load, "condition", "mock", "DMSO", "ola", control=["mock", "DMSO"]) == (
        ["DMSO + mock", "DMSO + mock", "ola"],
        [True, True, False],
    )


def test_a_dose_beside_a_blank_is_an_arm(load):
    assert arms_of(load, "dose", "", "5") == (["", "dose 5"], [True, False])


def test_an_arm_named_like_a_day_is_not_averaged_with_another_of_its_harvest(load):
    assert arms_of(load, "condition", "T3", "T4", control=["T4"])[1] == [False, True]
    with pytest.raises(InputError, match="which arm of A is the control"):
        arms_of(load, "condition,days", "T3,14", "T4,14")


def test_a_time_is_no_arm(load):
    assert arms_of(load, "condition,days", "T18,18", "T0,0", "day 21,21")[0] == ["", "", ""]


def test_a_wild_type_under_a_drug_is_the_control_only_if_the_option_says_so(load):
    cells = ("WT,ola", "KO,ola")
    with pytest.raises(InputError, match="Its `drug` is 'ola'"):
        arms_of(load, "genotype,drug", *cells)
    assert arms_of(load, "genotype,drug", *cells, control=["ola"])[1] == [True, False]
    assert arms_of(load, "genotype,drug", "WT,DMSO", "KO,DMSO") == (["WT", "KO"], [True, False])


def test_genotypes_and_doses_are_arms_of_their_own(load):
    cells = ("WT,ola,0", "WT,ola,1", "WT,ola,10", "KO,ola,0")
    assert arms_of(load, "genotype,drug,dose", *cells) == (
        ["WT", "WT + ola 1", "WT + ola 10", "KO"],
        [True, False, False, False],
    )


@pytest.mark.parametrize(
    "names",
    [
        ("X_T15A_CTRL", "X_T15B_CTRL", "X_T15A_OLA", "X_T15B_OLA"),
        ("X.T12A", "X.Torin.T12A"),
        ("WT1", "WT2", "KO1", "KO2"),
        ("high", "low"),
    ],
)
def test_arms_in_the_columns_names_are_never_pooled(load, names):
    sheet = "sample,cell_line\nt0,pDNA\n" + "".join(f"{name},A\n" for name in names)
    for options in (ONE_LINE, {"samples": sheet}):
        with pytest.raises(InputError, match="look like different arms"):
            load(table_of("t0", *names), **options)


@pytest.mark.parametrize(
    ("names", "pairs"),
    [
        (("T47D_T12A", "T47D_T18A", "T47D_T18B"), "AAB"),
        (("RepA", "RepB"), "AB"),
        (("HT29_c9M1R6", "HT29_c9M1R5"), "65"),
        (("exp1_rep1", "exp2_rep1", "exp2_rep2"), "112"),
        (("X_A_R1", "X_B_R1"), "11"),
    ],
)
def test_days_and_repeats_are_no_arms(load, names, pairs):
    assert "".join(load(table_of("t0", *names), **ONE_LINE)[1].pair.dropna()) == pairs


BASES = ("ACGT" * 5, "TTGA" * 5)


@pytest.mark.parametrize(
    ("header", "library"),
    [
        ("Construct Barcode,Construct IDs", "sgRNA,gene\n{},KRAS\n{},TP53\n"),
        ("sgRNA,end", "Barcode Sequence,Annotated Gene Symbol\n{},KRAS\n{},TP53\n"),
        ("sgRNA,end", "g1,{},KRAS\ng2,{},TP53\n"),
        ("SEQUENCE,GENE", None),
    ],
)
def test_the_layouts_of_other_tools_are_read(load, header, library):
    table = f"{header},t0,A_1\n{BASES[0]},KRAS,1,2\n{BASES[1]},TP53,3,4\n"
    options = {"library": library.format(*BASES)} if library else {}
    guides, _, _ = load(table, **ONE_LINE, **options)
    assert guides.gene_label.to_dict() == dict(zip(BASES, ["KRAS", "TP53"], strict=True))
    assert guides.counts.map(list).tolist() == [[1, 2], [3, 4]]


def test_an_old_depmap_map_leaves_the_plasmids_line_blank(load):
    sheet = "replicate_ID,DepMap_ID,pDNA_batch\nL1,ACH-1,2\npDNA_batch2,,2\n"
    samples = load(table_of("L1", "pDNA_batch2"), replicate_map=sheet)[1]
    assert samples.reference_positions.dropna().to_dict() == {"L1": [1]}


def test_pools_are_told_from_guides_names_and_controls_from_the_option(load):
    rows = "".join(f"lib{half}_{n},G{n},1,2,3\n" for half in "AB" for n in range(12))
    table = f"{TABLE.splitlines()[0]}\n{rows}x,chr10Rand,1,2,3\n"
    guides, _, _ = load(table, control_guides=["CHR10*"], **ONE_LINE)
    assert guides.pool.value_counts().to_dict() == {"libA": 12, "libB": 12}
    assert guides.index[guides.is_control].tolist() == ["x"]
    assert load(TABLE, **ONE_LINE)[0].pool.isna().all()


def test_a_day_0_sample_without_its_day_is_no_arm(load):
    sheet = "sample,cell_line,condition\nt0,A,\nA_1,A,DMSO\nA_2,A,olaparib\n"
    with pytest.raises(InputError, match="'t0' has no arm, and is named like a reference"):
        load(TABLE, samples=sheet)
