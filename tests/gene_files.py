"""A small HGNC table and manifests around it. The genes are real; the rest is invented."""

import pyarrow as pa
import yaml

from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.roles import ROLES

KRAS, TP53, BRAF, MYC = "HGNC:6407", "HGNC:11998", "HGNC:1097", "HGNC:7553"
SEPTIN2, TAT, MALAT1, QARS1 = "HGNC:7729", "HGNC:11573", "HGNC:29665", "HGNC:9751"
CODING = "gene with protein product"
# ID, symbol, locus type, location, previous symbols, aliases, NCBI ID, Ensembl ID
GENES = [
    (KRAS, "KRAS", CODING, "12p12.1", ["KRAS2"], ["K-Ras4B", "p21"], 3845, "ENSG00000133703"),
    (TP53, "TP53", CODING, "17p13.1", [], ["p53", "LFS1"], 7157, "ENSG00000141510"),
    (BRAF, "BRAF", CODING, "7q34", [], ["BRAF1", "KRAS2", "p21"], 673, "ENSG00000157764"),
    (MYC, "MYC", CODING, "8q24.21", [], ["c-Myc", "TP53", "MYC(1)"], 4609, "ENSG00000136997"),
    (SEPTIN2, "SEPTIN2", CODING, "2q37.3", ["SEPT2", "NEDD5"], [], 4735, "ENSG00000168385"),
    (TAT, "TAT", CODING, "16q22.2", [], ["QARS", "V1"], 6898, "ENSG00000198650"),
    (QARS1, "QARS1", CODING, "3p21.31", ["QARS"], ["V2"], 5859, "ENSG00000172053"),
    ("HGNC:3418", "EPRS1", CODING, "1q41", ["EPRS", "QARS"], [], 2058, "ENSG00000136628"),
    ("HGNC:5", "A1BG", CODING, "19q13.43", [], [], 1, "ENSG00000121410"),
    ("HGNC:7", "A2M", CODING, "12p13.31", [], [], 2, "ENSG00000175899"),
    ("HGNC:7455", "MT-ND1", CODING, "mitochondria", [], [], 4535, "ENSG00000198888"),
    (MALAT1, "MALAT1", "RNA, long non-coding", "11q13.1", [], [], 378938, ""),
]


def tsv(*rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def hgnc_complete_set():
    header = "hgnc_id symbol locus_type location prev_symbol alias_symbol entrez_id"
    rows = [
        (*g[:4], f'"{"|".join(g[4])}"', f'"{"|".join(g[5])}"', *g[6:], "Approved") for g in GENES
    ]
    withdrawn = ("HGNC:1", "GONE", "unknown", "", "", "", "", "", "Entry Withdrawn")
    return tsv([*header.split(), "ensembl_gene_id", "status"], *rows, withdrawn)


def hgnc_custom_download():
    header = (
        *("HGNC ID", "Approved symbol", "Locus type", "Chromosome", "Previous symbols"),
        *("Alias symbols", "NCBI Gene ID(supplied by NCBI)", "Ensembl gene ID", "Status"),
    )
    rows = [(*g[:4], ", ".join(g[4]), ", ".join(g[5]), *g[6:], "Approved") for g in GENES]
    withdrawn = ("HGNC:1", "KRAS2", "unknown", "", "", "", "", "", "Symbol Withdrawn")
    return tsv(header, withdrawn, *rows)


def write_release(folder, files, **genes):
    """A manifest with this `genes` section, beside `files`. Required roles have defaults."""
    defaults = {"hgnc.tsv": hgnc_custom_download(), "labels.txt": "KRAS\n", "o.txt": "MYC\n"}
    for name, text in (defaults | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    genes = {"labels": "labels.txt", "ohnologs": {"strict": "o.txt"}} | genes
    manifest = {"name": "genes", "gene_names": "hgnc.tsv", "genes": genes}
    (folder / "release.yml").write_text(yaml.safe_dump(manifest, sort_keys=False))
    return folder / "release.yml"


class Recorder:
    """A sink that keeps what a reader gives it."""

    def __init__(self):
        self.tables, self.n_rows, self.dropped = {}, 0, {}

    def write(self, table, rows):
        self.tables.setdefault(table, []).extend(pa.table(rows).to_pylist())

    def count(self, n_rows):
        self.n_rows += n_rows

    def drop(self, reason, n_rows, example):
        self.dropped[reason] = self.dropped.get(reason, 0) + n_rows

    def cells(self, *columns):
        """Some columns of the first table written."""
        rows = next(iter(self.tables.values()))
        return [tuple(row[column] for column in columns) for row in rows]


def read_file(role, path, text=None, **options):
    if text is not None:
        path.write_text(text, encoding="utf-8")
    reader = ROLES[role]
    file, sink = InputFile(role, path, name="name", options=options), Recorder()
    reader.check(file)
    reader.read(file, sink)
    return sink
