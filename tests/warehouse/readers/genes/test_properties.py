import openpyxl
import pytest

from oncomart.warehouse.errors import InputError
from tests.gene_files import read_file


def values(path, text=None, **options):
    """What the reader found, as {property: [a value for each row]}."""
    tables = read_file("genes.properties", path, text, group="general", **options).tables
    lists = {"number": "numbers", "category": "categories"}
    return {"gene": [row["gene_label"] for row in tables["raw.property_rows"]]} | {
        column["property"]: [
            row[lists[column["kind"]]][column["position"] - 1]
            for row in tables["raw.property_rows"]
        ]
        for column in tables["raw.property_columns"]
        if column["kind"] in lists
    }


@pytest.fixture
def path(tmp_path):
    return tmp_path / "properties.csv"


CLEAN = {
    "gene": ["KRAS", "MYC", "TP53"],
    "z": [1.5, None, -2],
    "disease": ["Mendelian", None, "None"],
}


@pytest.mark.parametrize(
    "text",
    [
        "gene,z,disease\nKRAS,1.5,Mendelian\nMYC,,\nTP53,-2,None\n",
        "gene,z,disease\nKRAS,1.5,Mendelian\nMYC,-9999,-9999\nTP53,-2,None\n",
        "\tz\tdisease\nKRAS\t1.5\tMendelian\nMYC\tNaN\tNA\nTP53\t-2e0\tNone\n",
        "Table S1\n\nGene;z;disease\nKRAS;1,5;Mendelian\nMYC;-9999,0;-\nTP53;-2;None\n",
        "z,disease,gene\n1.5,Mendelian,KRAS\n,,MYC\n-2,None,TP53\n",
        "locus,z,disease,Gene name\nKRAS,1.5,Mendelian,a\nMYC,,,b\nTP53,-2,None,c\n",
        "z,disease,locus\n1.5,Mendelian,KRAS\n,,MYC\n-2,None,TP53\n",
        "gene,z,disease\nKRAS,1.5,Mendelian\nMYC,,\ngene,z,disease\nTP53,-2,None\nTotal,9,\n",
        ",gene,z,disease\n0,KRAS,1.5,Mendelian\n1,MYC,,\n2,TP53,-2,None\n",
    ],
)
def test_numbers_categories_and_missing_values(path, text):
    assert values(path, text) == CLEAN


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [list(CLEAN), *zip(*CLEAN.values(), strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "properties.xlsx")
    assert values(tmp_path / "properties.xlsx") == CLEAN


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "2", "oops", "3"], "line 4: in column 'z', 'oops' is not a number"),
        (["0", "0", "0", "n.d.", "low", "?", "0"], "line 5: .*'n.d.'"),
        (["0.1", "0.2", *["n.d."] * 9], "line 4: .*'n.d.'"),
        (["12%", "15%"], "line 2: .*'12%'"),
        (["(5.5)", "(2)"], "line 2: .*is not a number"),
        (["1", "Inf"], "line 3: .*infinite"),
    ],
)
def test_text_among_numbers_is_an_error_and_never_a_category(path, cells, message):
    with pytest.raises(InputError, match=message):
        values(path, "gene,z\n" + "".join(f"G{n},{cell}\n" for n, cell in enumerate(cells)))


def test_chromosome_strand_and_declared_codes_are_categories(path):
    text = "gene,chrom,strand,class\nKRAS,12,-,1\nAR,X,+,2\nMYC,8,+,other\n"
    found = values(path, text, categorical=["class"])
    assert found["chrom"] == ["12", "X", "8"]
    assert found["strand"] == ["-", "+", "+"]
    assert found["class"] == ["1", "2", "other"]


def test_identifiers_and_free_text_are_no_properties(path):
    rows = [f"G{n},{n + 7},ENST{n % 2},about gene {n},{n},{n / 2}\n" for n in range(101)]
    text = "gene,omim_id,canonical,remark,entrez,z\n" + "".join(rows)
    assert list(values(path, text)) == ["gene", "z"]
    assert list(values(path, text, columns=["omim_id"])) == ["gene", "omim_id"]
    with pytest.raises(InputError, match="'remark' holds identifiers or more than 100"):
        values(path, text, columns=["remark"])


def test_options_choose_the_gene_and_the_columns(path):
    text = "gene,pLi,pLI,other,stable\n2-Sep,1,2,3,ENSG1\n"
    assert values(path, text, id="stable", columns=["pLI"]) == {"gene": ["ENSG1"], "pLI": [2]}
    assert values(path, text, exclude=["OTHER"]) == {"gene": ["2-Sep"], "pLi": [1], "pLI": [2]}


def test_id_column_beside_the_symbol_joins_the_label(path):
    found = values(path, "symbol,z,Entrez ID\n2-Sep,1,4735.0\nMYC,2,NA\n")
    assert found == {"gene": ["2-Sep (4735)", "MYC"], "z": [1, 2]}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("gene,pLI\nKRAS,1\n", {"columns": ["pLII"]}, "Did you mean 'pLI'"),
        ("gene,pLI\nKRAS,1\n", {"exclude": ["other"]}, "'other' is missing"),
        ("gene,pLI\nKRAS,1\n", {"id": "ensembl"}, "'ensembl' is missing"),
        ("gene,pLI\nKRAS,1\n", {"exclude": ["pLI"]}, "no column is left"),
        ("gene,z,z\nKRAS,1,2\n", {}, "stands twice"),
        ("gene,z,\nKRAS,1,2\n", {}, "has no header"),
        ("length,z\n673,1\n25,2\n", {}, "the option `id`"),
        ("pLI\tz\nKRAS\t1\t\n", {"columns": ["z"]}, "a cell short"),
        ("KRAS,0.5\nMYC,0.7\n", {}, "Add a header"),
        ("gene,name\nKRAS,a GTPase\n", {}, "every column holds identifiers"),
    ],
)
def test_fault_is_named(path, text, options, message):
    with pytest.raises(InputError, match=message):
        values(path, text, **options)
