import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.panels import panel_rows


def read(folder, text, **options):
    path = folder / "mine.txt"
    path.write_text(text)
    file = InputFile("genomes.panels", path, options={"build": "GRCh37", **options})
    return [tuple(v for v in row.values() if v is not None) for row in panel_rows(file).to_pylist()]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("stable_id: P1\ndescription: a, b\ngene_list:\tKRAS\tTP53\n", "P1"),
        ("gene_list: KRAS TP53", "mine"),
        ("KRAS\nTP53\n", "mine"),
        ("KRAS,TP53\n", "mine"),
        ("Hugo_Symbol,note\nKRAS,x\nTP53,y\n", "mine"),
        (
            "Chromosome,Start_Position,End_Position,Hugo_Symbol,SEQ_ASSAY_ID\n"
            "12,1,9,KRAS,P1\n17,1,9,TP53,P1\n",
            "P1",
        ),
    ],
)
def test_each_form_of_a_list_gives_the_same_genes(tmp_path, text, name):
    assert read(tmp_path, text) == [(name, "KRAS"), (name, "TP53")]


@pytest.mark.parametrize("top", ["", 'track name="x"\n', "chrom\tstart\tend\tgene\n"])
def test_regions_stay_regions_beside_their_genes(tmp_path, top):
    text = f"{top}chr12\t100\t200\tKRAS\nchr17\t5\t60\tTP53\n"
    assert read(tmp_path, text, name="P") == [("P", "12", 100, 200), ("P", "17", 5, 60)]


def test_a_panel_without_genes_is_refused(tmp_path):
    with pytest.raises(InputError, match="no genes"):
        read(tmp_path, "stable_id: P\ngene_list:\n")
