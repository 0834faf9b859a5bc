import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.signatures.catalogue import read_signatures
from oncomart.warehouse.readers.signatures.spectra import CONTEXTS
from tests.warehouse.readers.tables.role_samples import Collected, read_as

NUMBERED = list(enumerate(CONTEXTS))[::-1]
LAYOUTS = {
    "SigProfiler": "MutationType,T1\n" + "".join(f"{c},{n}\n" for n, c in NUMBERED),
    "PCAWG": "Mutation type,Trinucleotide,T1\n"
    + "".join(f"{c[2:5]},{c[0]}{c[2]}{c[6]},{n}\n" for n, c in NUMBERED),
    "ICAMS": ",T1\n" + "".join(f"{c[0]}{c[2]}{c[6]}{c[4]},{n}\n" for n, c in NUMBERED),
    "maftools, through R": "sample,"
    + ",".join(f"{c[0]}.{c[2]}.{c[4]}.{c[6]}" for _, c in NUMBERED)
    + "\nT1,"
    + ",".join(str(n) for n, _ in NUMBERED),
}
CLEAN = LAYOUTS["SigProfiler"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_counts_in_one_order(tmp_path, layout):
    (path := tmp_path / "counts.csv").write_text(LAYOUTS[layout])
    (row,) = read_as("genomes.contexts", path).tables["raw.context_counts"]
    assert (row["sample_label"], row["counts"]) == ("T1", list(range(96)))


@pytest.mark.parametrize(
    ("role", "text", "problem"),
    [
        ("contexts", CLEAN.replace("A[C>A]A,0\n", ""), "1 of the 96 contexts are missing"),
        ("contexts", CLEAN + "A[C>A]A,3\n", "stands 2 times"),
        ("contexts", CLEAN.replace(",7\n", ",\n"), "blank or negative"),
        ("contexts", CLEAN.replace(",7\n", ",0.5\n"), "not shares or signatures"),
        ("contexts", CLEAN.replace(",95\n", ",NA\n"), "blank or negative"),
        ("contexts", "MutationType,T1\n1:Del:C:0,4\n", "SBS96"),
        ("signatures", CLEAN, "counts belong under `contexts`"),
    ],
    ids=range(7),
)
def test_a_matrix_that_would_mislead_is_refused(tmp_path, role, text, problem):
    (path := tmp_path / "matrix.csv").write_text(text)
    with pytest.raises(InputError, match=problem):
        read_as(f"genomes.{role}", path)


@pytest.mark.parametrize(("ending", "assay"), [("", "genome"), ("_exome", "exome")])
def test_cosmics_assay_is_known_whatever_the_file_is_called(real_data, tmp_path, ending, assay):
    original = real_data / f"genomes/signatures/COSMIC_v3.4_SBS_GRCh37{ending}.txt.gz"
    (path := tmp_path / "renamed.txt.gz").write_bytes(original.read_bytes())
    rows = read_as("genomes.signatures", path).tables["raw.signature_profiles"]
    assert (len(rows), {row["assay"] for row in rows}) == (86, {assay})


def test_a_list_may_name_several_signatures_in_a_cell_but_no_unknown_one(tmp_path):
    matrix, lists, sink = tmp_path / "matrix.csv", tmp_path / "lists.tsv", Collected()
    matrix.write_text("Type,S1,S2\n" + "".join(f"{c},0.0104,0.0104\n" for c in CONTEXTS))
    file = InputFile("genomes.signatures", matrix, options={"by_subtype": lists})
    lists.write_text("subtype\tsignature\nCLL\tS1, S2\n")
    read_signatures(file, sink)
    assert [row["signature"] for row in sink.tables["raw.signature_lists"]] == ["S1", "S2"]
    lists.write_text("subtype\tsignature\nCLL\tS3\n")
    with pytest.raises(InputError, match="'S3' is no signature"):
        read_signatures(file, sink)
