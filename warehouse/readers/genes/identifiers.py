"""Finds the columns that name genes, and joins them into the labels that SQL resolves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.tables import (
    MISSING_WORDS,
    Column,
    Peek,
    find_columns,
    header_key,
    peek,
    read_columns,
)
from oncomart.warehouse.readers.tables.cells import NUMBER

SYMBOL_HEADERS = (
    *("Gene Symbol", "HGNC symbol", "Hugo Symbol", "Approved symbol", "Symbol", "Symbols"),
    *("Gene", "Genes", "Gene name", "Gene names", "external_gene_name", "Hugo"),
)
HGNC_HEADERS = ("HGNC ID",)
ENTREZ_HEADERS = (
    *("Entrez GeneId", "Entrez ID", "Entrez", "Entrez gene", "NCBI Gene ID", "NCBI ID"),
    "NCBI gene (formerly Entrezgene) ID",
)
ENSEMBL_HEADERS = (
    *("Gene stable ID", "Ensembl Gene ID", "Ensembl ID", "Ensembl", "Ensembl gene", "ENSG"),
    *("Gene stable ID version", "ensembl_gene_id_version"),
)
ID_HEADERS = (*HGNC_HEADERS, *ENTREZ_HEADERS, *ENSEMBL_HEADERS, "Gene ID")
GENE_HEADERS = (*SYMBOL_HEADERS, *ID_HEADERS)
# These head a plain list only as its first column. R writes `x` and `V1`, which are aliases too.
_LIST_HEADERS = ("id", "name", "x", "V1", "Gene list", "Cancer gene", "Cancer genes", "Ohnolog")
# NCBI's human IDs run 1, 2, 3, 9: a longer count is not a column of them.
_SHORTEST_COUNT = 4

_LIKE_A_GENE = re.compile(
    r"(?!(TSG|OG|LOF|GOF|TRUE|FALSE|YES|NO)$)[A-Z][A-Z\d]+(orf\d+)?([-.:|_@][\w.-]*)?|\S+ \(\S+\)"
)

# Headers that come in pairs: `symbol_a`, `Ohno2`, `from`, `target_gene`.
_GENE_WORDS = r"(?:gene|symbol|name|protein|node|interactor|ohno(?:log)?|ensembl|entrez|hgnc|id)"
_PAIRED = re.compile(
    rf"(?P<stem>{_GENE_WORDS}+|v|x|col|column|(?=[ab]))(?P<suffix>[ab12])"
    rf"|(?P<prefix>from|to|source|target|bait|prey)(?P<rest>{_GENE_WORDS}*)"
)
# The commonest of them, which help to find the header.
PAIR_HEADERS = [
    f"{stem} {side}" for stem in ("gene", "symbol", "ohno") for side in ("a", "b", 1, 2, "a1", "a2")
]
_FIRST_OF_PAIR = ("a", "1", "from", "source", "bait")


@dataclass(frozen=True)
class GeneColumns:
    """The headers under which a table names one gene in each row."""

    symbol: str | None
    ids: tuple[str, ...] = ()
    """The first that a row fills is used."""

    @property
    def headers(self) -> tuple[str, ...]:
        return self.ids if self.symbol is None else (self.symbol, *self.ids)

    def columns(self) -> list[Column]:
        return [Column(f"gene {header}", (header,), "id") for header in self.headers]

    def labels(self, batch: pa.RecordBatch) -> pa.Array:
        cells = {header: _qualified(header, batch[f"gene {header}"]) for header in self.headers}
        nothing = pa.nulls(len(batch), pa.string())
        symbols = nothing if self.symbol is None else cells[self.symbol]
        return gene_labels(symbols, pc.coalesce(*(cells[header] for header in self.ids), nothing))


def gene_labels(symbols: pa.Array, ids: pa.Array) -> pa.Array:
    """`SYMBOL (id)`, or whichever of the two is there."""
    return pc.coalesce(pc.binary_join_element_wise(symbols, " (", ids, ")", ""), symbols, ids)


def headers_among(header: Sequence[str], spellings: Sequence[str]) -> tuple[str, ...]:
    """The table's own headers that are among `spellings`, in the order of `spellings`."""
    by_key = {header_key(name): name for name in header}
    return tuple(by_key[key] for key in dict.fromkeys(map(header_key, spellings)) if key in by_key)


def named_gene(header: Sequence[str]) -> GeneColumns | None:
    symbols, ids = headers_among(header, SYMBOL_HEADERS), headers_among(header, ID_HEADERS)
    return GeneColumns(symbols[0] if symbols else None, ids) if symbols or ids else None


def listed_gene(start: Peek) -> GeneColumns | None:
    """The gene column of a list, if its first row is a header that says which."""
    first = start.header[has_row_numbers(start)]
    return named_gene(start.header) or (
        GeneColumns(first) if headers_among([first], _LIST_HEADERS) else None
    )


def chosen_genes(file: InputFile) -> list[GeneColumns]:
    """The columns that the options `gene` and `partner` name, if any."""
    chosen = [Column(file.options[key]) for key in ("gene", "partner") if key in file.options]
    return (
        [GeneColumns(name) for name in find_columns(file.path, chosen).values()] if chosen else []
    )


def gene_places(rows: Sequence[Sequence[str]]) -> list[int]:
    """The columns that hold genes, judged by their cells. Numbers count only if all else fails."""
    columns = [
        [cell for cell in cells if cell.lower() not in MISSING_WORDS]
        for cells in zip(*rows, strict=True)
    ]
    # A header of unknown words may stand above symbols. Above numbers, it leaves them unexplained.
    tests = (
        lambda cells: 2 * sum(map(bool, map(_LIKE_A_GENE.fullmatch, cells))) >= len(rows),
        lambda cells: 2 * sum(not re.fullmatch(NUMBER, cell) for cell in cells) > len(rows),
        lambda cells: cells and all(re.fullmatch(r"\d+([.,]0)?", cell) for cell in cells),
    )
    found = ([at for at, cells in enumerate(columns) if test(cells)] for test in tests)
    return next(filter(None, found), [])


def named_pair(header: Sequence[str]) -> tuple[GeneColumns, GeneColumns] | None:
    stems: dict[str, dict[bool, str]] = {}
    for name in header:
        if found := _PAIRED.fullmatch(header_key(name)):
            is_first = (found["suffix"] or found["prefix"]) in _FIRST_OF_PAIR
            stems.setdefault(found["stem"] or found["rest"] or "", {}).setdefault(is_first, name)
    pairs = {stem: sides for stem, sides in sorted(stems.items()) if len(sides) == 2}
    ids = [stem for stem in pairs if re.search("ensembl|entrez|hgncid|geneid|ohno", stem)]
    symbols = sorted(
        (stem for stem in pairs if stem not in ids),
        key=lambda stem: not re.search("symbol|gene", stem),
    )
    if not pairs:
        return None
    first, second = (
        GeneColumns(
            pairs[symbols[0]][side] if symbols else None, tuple(pairs[stem][side] for stem in ids)
        )
        for side in (True, False)
    )
    return first, second


def has_row_numbers(start: Peek) -> bool:
    """Whether the first column is an index, as pandas and R write. It holds no NCBI IDs."""
    first, cells = start.header[0], [row[0] for row in start.rows]
    if len(start.header) < 2 or first.isdigit() or headers_among([first], GENE_HEADERS):
        return False
    counts_up = any(cells == [str(n + base) for n in range(len(cells))] for base in (0, 1))
    if header_key(first) not in ("", "unnamed:0", "index"):
        return counts_up and len(cells) >= _SHORTEST_COUNT
    return counts_up or (all(map(str.isdigit, cells)) and named_gene(start.header) is not None)


@dataclass(frozen=True)
class GeneTable:
    """A table with one or two genes in each row, and other columns."""

    path: Path
    genes: Sequence[GeneColumns]
    others: Sequence[Column] = ()
    has_header: bool = True
    places: Sequence[int] = ()
    """Without a known header, where the genes and then the other columns stand."""
    skips_first_row: bool = False
    is_one_row: bool = False
    """Whether the genes of a list stand side by side."""

    @classmethod
    def by_content(cls, path: Path, n_genes: int) -> "GeneTable":
        """A table with no header, or one of unknown words. Its cells must show the genes."""
        rows = peek(path, header=False).rows
        places = gene_places(rows)
        if n_genes == 1 and len(rows) == 1 and len(places) == len(rows[0]) > 1:
            return cls(path, [GeneColumns("1")], has_header=False, is_one_row=True)
        if n_genes == 1 and len(places) > 1:
            # Beside a list of genes, a column whose values recur is a class.
            sizes = {at: len({row[at] for row in rows} - {""}) for at in places}
            places = [at for at in places if 3 * sizes[at] > 2 * max(sizes.values())]
        if len(places) != n_genes:
            shown = " and ".join(f"column {at + 1} ({rows[-1][at]!r})" for at in places[:4])
            headers = options = "`gene`"
            if n_genes == 2:
                headers, options = "`gene_a` and `gene_b`", "`gene` and `partner`"
            raise InputError(
                path,
                f"this role takes {'two columns' if n_genes == 2 else 'one column'} of genes, but "
                f"no header says which, and {shown or 'no column'} could hold genes. "
                f"Add a header with {headers}, or give the file's own under the option {options}",
            )
        # Words above a column of numbers are a header.
        has_words = len(rows) > 1 and any(
            not re.fullmatch(NUMBER, top) and all(re.fullmatch(NUMBER, cell) for cell in cells)
            for top, *cells in zip(*rows, strict=True)
        )
        is_header = has_words and not _LIKE_A_GENE.fullmatch(rows[0][places[0]])
        genes = [GeneColumns(str(n + 1)) for n in range(n_genes)]
        return cls(path, genes, (), False, places, skips_first_row=is_header)

    def check(self) -> "GeneTable":
        if self.has_header:
            find_columns(self.path, self._columns())
        else:
            next(self.batches(), None)
        return self

    def batches(self, sink: Sink | None = None) -> Iterator[pa.RecordBatch]:
        """`line`, the other columns, and `gene_label` or `gene_label_1` and `gene_label_2`."""
        if self.is_one_row:
            (genes,) = peek(self.path, header=False).rows
            yield pa.record_batch({"gene_label": genes, "line": [1] * len(genes)})
            return
        names = ["gene_label"] if len(self.genes) == 1 else ["gene_label_1", "gene_label_2"]
        columns = self._columns()
        if self.places:
            placed = dict(zip(self.places, columns, strict=True))
            columns = [placed.get(at, Column(f"other {at}")) for at in range(max(placed) + 1)]
        sink = sink if self.has_header else None
        for n, batch in enumerate(read_columns(self.path, columns, self.has_header, sink)):
            rows = batch.slice(1) if self.skips_first_row and n == 0 else batch
            labels = {name: gene.labels(rows) for name, gene in zip(names, self.genes, strict=True)}
            others = {column.name: rows[column.name] for column in self.others}
            yield pa.record_batch({**labels, **others, "line": rows["line"]})

    def with_columns(self, others: Sequence[Column]) -> "GeneTable":
        return replace(self, others=others)

    def _columns(self) -> list[Column]:
        return [*(column for gene in self.genes for column in gene.columns()), *self.others]


def _qualified(header: str, cells: pa.Array) -> pa.Array:
    """A bare number is an NCBI ID everywhere but in a column of HGNC IDs."""
    if "hgnc" not in header_key(header):
        return cells
    return pc.replace_substring_regex(cells, r"^(\d+)$", r"HGNC:\1")
