"""The readers of labels, networks, ohnologs, pathways, publications and HGNC."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.roles import ROLES
from tests.gene_files import read_file, tsv


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.txt"


@pytest.mark.parametrize(
    "text",
    [
        "KRAS\nTP53\n",
        "gene\nKRAS\nTP53\n",
        "\ufeff# drivers\r\n GENE_SYMBOL \r\nKRAS\r\n\r\nTP53\r\n",
        "V1\nKRAS\nTP53\n",
        '"","x"\n"1","KRAS"\n"2","TP53"\n',
        ",symbol\n17,KRAS\n40,TP53\n",
        ",driver\n0,KRAS\n1,TP53\n",
        "KRAS\tfirst\nTP53\tsecond\n",
        "n_samples,driver\n673,KRAS\n25,TP53\n",
        "673,KRAS\n25,TP53\n",
        "KRAS,,\nTP53,TSG,x\n",
        "KRAS,TP53\n",
        "My genes, final\nKRAS\nTP53\n",
        "n,driver,role\n673,KRAS,OG\n25,TP53,TSG\n",
        "note;Hugo Symbol\na;KRAS\nb;TP53\n",
    ],
)
def test_plain_list_gives_its_genes_and_no_header(path, text):
    sink = read_file("genes.labels", path, text)
    assert sink.cells("gene_label") == [("KRAS",), ("TP53",)]
    assert sink.n_rows == 2


def test_numbered_rows_are_not_ncbi_ids(path):
    sink = read_file("genes.labels", path, "id,driver\n1,KRAS\n2,TP53\n3,MYC\n4,BRAF\n")
    assert sink.cells("gene_label") == [("KRAS",), ("TP53",), ("MYC",), ("BRAF",)]


def test_options_name_the_columns_and_totals_are_counted(path):
    text = "other,hit,class\nMYC,KRAS,oncogene\nother,hit,class\nTotal,1,\n"
    sink = read_file("genes.labels", path, text, gene="hit", cancer_role="class")
    assert sink.cells("gene_label", "cancer_role") == [("KRAS", "oncogene")]
    assert (sink.n_rows, sink.dropped) == (3, {"total, note or repeated header": 2})


def test_oncokb_gives_roles_as_flags(path):
    text = "Hugo Symbol,Is Oncogene,Is Tumor Suppressor Gene\nA,Yes,No\nB,No,Yes\nC,Yes,Yes\n"
    roles = [role.split() for (role,) in read_file("genes.labels", path, text).cells("cancer_role")]
    assert roles == [["oncogene"], ["suppressor"], ["oncogene", "suppressor"]]


def test_bare_number_under_hgnc_id_is_an_hgnc_id(path):
    assert read_file("genes.labels", path, "hgnc_id\n6407\n").cells("gene_label") == [
        ("HGNC:6407",)
    ]


@pytest.mark.parametrize(
    "text",
    [
        'Gene Symbol,Name,Entrez GeneId,Tier,Role in Cancer\nKRAS,a,3845.0,1,"oncogene, fusion"\n'
        "MYC,b,4609,2,TSG\n",
        tsv(
            ("GENE_SYMBOL", "COSMIC_GENE_ID", "ENTREZ_GENEID", "ROLE_IN_CANCER", "TIER"),
            ("KRAS", "COSG1", 3845, "oncogene, fusion", 1),
            ("MYC", "COSG2", 4609, "TSG", 2),
        ),
    ],
)
def test_census_in_both_header_styles(path, text):
    first, second = ("KRAS (3845)", 1, "oncogene, fusion"), ("MYC (4609)", 2, "TSG")
    columns = "gene_label", "tier", "cancer_role"
    assert read_file("genes.labels", path, text).cells(*columns) == [first, second]
    assert read_file("genes.labels", path, text, tier=2).cells(*columns) == [first, second]
    strict = read_file("genes.labels", path, text, tier=1)
    assert strict.cells(*columns) == [first]
    assert strict.dropped == {"not within tier 1": 1}


@pytest.mark.parametrize(
    "text",
    [
        "KRAS\tBRAF\nTP53\tMYC\n",
        "KRAS,BRAF,0.9\nTP53,MYC,0.2\n",
        "symbol_a\tsymbol_b\nKRAS\tBRAF\nTP53\tMYC\n",
        "# FromNodeId\tToNodeId\nKRAS\tBRAF\nTP53\tMYC\n",
        "My network\n\nscore,Target,Source\n1,BRAF,KRAS\n2,MYC,TP53\n",
        "V1,V2\nKRAS,BRAF\nTP53,MYC\n",
        ",left,right\n0,KRAS,BRAF\n1,TP53,MYC\n",
        "673,KRAS,BRAF\n25,TP53,MYC\n",
        "weight,left,right\n673,KRAS,BRAF\n25,TP53,MYC\n",
        "KRAS\tpp\tBRAF\nTP53\tpp\tMYC\n",
        "KRAS BRAF {}\nTP53 MYC {}\n",
        "gene1 gene2\nKRAS BRAF\nTP53  MYC\n",
    ],
)
def test_edge_list_with_or_without_a_header(path, text):
    sink = read_file("genes.networks", path, text)
    assert sink.cells("gene_label_1", "gene_label_2") == [("KRAS", "BRAF"), ("TP53", "MYC")]


def test_first_edge_of_ncbi_ids_is_not_a_header(path):
    sink = read_file("genes.networks", path, "1\t2\n2\t673\n")
    assert sink.cells("gene_label_1", "gene_label_2") == [("1", "2"), ("2", "673")]


def biogrid(organism, *rows):
    paired = ("Entrez Gene", "Official Symbol", organism)
    header = [f"{words} Interactor {side}" for words in paired for side in "AB"]
    return tsv(
        ("#BioGRID Interaction ID", *header, "Experimental System Type"),
        *((n, *row) for n, row in enumerate(rows)),
    )


@pytest.mark.parametrize("organism", ["Organism", "Organism ID"], ids=["tab2", "tab3"])
def test_biogrid_keeps_physical_interactions_between_human_genes(path, organism):
    text = biogrid(
        organism,
        (3845, "-", "KRAS", "BRAF", 9606, 9606, "physical"),
        (3845, 7157, "KRAS", "TP53", 9606, 9606, "genetic"),
        (3845, 22059, "KRAS", "Trp53", 9606, 10090, "physical"),
        (155871, 4609, "tat", "MYC", 11676, 9606, "physical"),
    )
    sink = read_file("genes.networks", path, text)
    assert sink.cells("gene_label_1", "gene_label_2") == [("KRAS (3845)", "BRAF")]
    assert sink.dropped == {"not human to human": 2, "not a physical interaction": 1}


def test_real_biogrid_sample_has_the_rows_that_the_csv_module_finds(real_data):
    path = real_data / "formats" / "genes" / "biogrid_sample.tab3.txt"
    with path.open() as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    human = [row for row in rows if row[15] == row[16] == "9606" and row[12] == "physical"]
    sink = read_file("genes.networks", path)
    assert sink.n_rows == len(rows)
    assert sum(sink.dropped.values()) == len(rows) - len(human)
    assert sink.cells("gene_label_1", "gene_label_2") == [
        (f"{row[7]} ({row[1]})", f"{row[8]} ({row[2]})") for row in human
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ohno1,Ohno2,Symbol1,Symbol2\nENSG1,ENSG2,KRAS,NRAS\n", ("KRAS (ENSG1)", "NRAS (ENSG2)")),
        ("KRAS\tNRAS\n", ("KRAS", "NRAS")),
        ("KRAS\t2\n", ("KRAS", None)),
        ("gene,family\nKRAS,RAS\n", ("KRAS", None)),
        ("KRAS\n", ("KRAS", None)),
    ],
)
def test_ohnologs_as_pairs_or_a_list(path, text, expected):
    sink = read_file("genes.ohnologs", path, text)
    assert sink.cells("gene_label_1", "gene_label_2") == [expected]


@pytest.mark.parametrize(
    "text", ["gene,papers\nKRAS,12\n", "KRAS\t12\n", "n;note;symbol\n12.0;x;KRAS\n"]
)
def test_table_of_publication_counts(path, text):
    sink = read_file("genes.publications", path, text)
    assert sink.cells("gene_label", "publications", "pubmed_id") == [("KRAS", 12, None)]


@pytest.mark.parametrize(
    ("role", "text", "options", "message"),
    [
        ("gene_names", "symbol,name\nKRAS,x\n", {}, "'HGNC ID' is missing"),
        ("gene_names", "hgnc_id,symbol\nHGNC:5,A1BG\nHGNC:7,\n", {}, "line 3: the row lacks"),
        ("gene_names", "hgnc_id,symbol\nHGNC:5,OLD~withdrawn\n", {}, "every entry is withdrawn"),
        ("genes.labels", "gene\n", {}, "no rows"),
        ("genes.labels", "KRAS\n", {"tier": 1}, "no `Tier` column"),
        ("genes.labels", "gene,tier\nKRAS,2\n", {"tier": 1}, "no gene is within tier 1"),
        ("genes.labels", "gene,tier\nKRAS,1\nMYC,top\n", {}, "line 3: .*'top' is not a number"),
        ("genes.networks", "KRAS\nTP53\n", {}, "takes two columns of genes"),
        ("genes.networks", "KRAS BRAF\nMYC MAX\nTP53\n", {}, "line 3: .* this row has 1"),
        (
            "genes.networks",
            biogrid("Organism", (1, 2, "a", "b", 7227, 7227, "physical")),
            {},
            "Homo sapiens",
        ),
        ("genes.labels", "hits,rank\n673,1\n25,2\n", {}, "no column could hold genes"),
        ("genes.labels", "KRAS,BRAF\nMYC,MAX\n", {}, "column 1 .'MYC'. and column 2 .'MAX'."),
        ("genes.networks", "900,3845,673\n400,7157,4193\n", {}, "no header says which"),
        ("genes.networks", "#A\tB\nuniprotkb:P04637\tuniprotkb:Q00987\n", {}, "PSI-MITAB.*tab3"),
        ("genes.networks", "protein1 protein2\n9606.ENSP01 9606.ENSP02\n", {}, "STRING"),
        ("genes.pathways", "set,about,KRAS,TP53\n", {}, "not GMT"),
        ("genes.publications", "#tax_id\tGeneID\tPubMed_ID\n10090\t1\t2\n", {}, "human gene"),
        ("genes.publications", "gene,count\nKRAS,1\nMYC,-9999\n", {}, "line 3: .* negative"),
        ("genes.transcripts", "Gene stable ID,colour\nENSG1,red\n", {}, "nor a BioMart export"),
    ],
)
def test_fault_is_named(path, role, text, options, message):
    with pytest.raises(InputError, match=message):
        read_file(role, path, text, **options)


WORDS = [
    *("", "KRAS", "3845", "1", "2.5", "NA", "gene", "tier", "gene_a", "gene_b", "hgnc_id", "#"),
    *("symbol", "PMID", "count", "transcript_length", '"', "a b", "é", "-9999", "HGNC:5"),
]


@pytest.mark.parametrize(
    "role", [key for key, role in ROLES.items() if ".readers.genes." in role.module]
)
@given(
    rows=st.integers(1, 4).flatmap(
        lambda n: st.lists(
            st.lists(st.sampled_from(WORDS), min_size=n, max_size=n + 1), min_size=1, max_size=5
        )
    ),
    delimiter=st.sampled_from("\t,; "),
)
def test_any_table_gives_accounted_rows_or_our_own_error(tmp_path_factory, role, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    try:
        sink = read_file(role, path, "\n".join(map(delimiter.join, rows)), group="general")
    except InputError:
        return
    assert sink.n_rows == len(sink.cells()) + sum(sink.dropped.values())
