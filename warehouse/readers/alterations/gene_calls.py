"""Discrete copy-number calls of genes, as cBioPortal and GISTIC write them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.build.sink import WARNINGS
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.alterations.tumours import Tumours, whole_table
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.lines import require_cells
from oncomart.warehouse.readers.tables import Column, Peek, header_key, read_matrix

SYMBOLS = ("Hugo_Symbol", "Gene Symbol", "gene", "symbol")
IDS = ("Entrez_Gene_Id", "Locus ID", "Gene ID")
KNOWN_HEADERS = (*SYMBOLS, *IDS, "Cytoband")
NO_GENE = "the row names no gene"
# MSK writes -1.5 for a deep deletion of part of a gene.
CALLS = (-2, -1.5, -1, 0, 1, 2)
AMPLIFIED, DELETED = 2, -1.5
_NO_DEEP_CALL = (
    "files of gene calls with gains and losses, but no amplification (2) or deep deletion (-2)"
)

# The genes, their calls with a column for each sample, and each gene's line.
Block = tuple[list[str | None], np.ndarray, np.ndarray]


def gene_label(symbol: str | None, gene_id: str | None) -> str | None:
    """A name for `match_genes`. GISTIC adds the chromosome to some symbols, and invents IDs."""
    symbol = symbol and re.sub(r"\|chr\w+$", "", symbol)
    if not re.fullmatch(r"[1-9]\d*|ENSG[\d._]+", gene_id := (gene_id or "").removesuffix(".0")):
        return symbol
    return f"{symbol} ({gene_id})" if symbol else gene_id


class GeneCallTable:
    """A matrix of genes by samples, or cBioPortal's long table with a row for each cell."""

    def __init__(self, file: InputFile, start: Peek) -> None:
        self.file, self.tumours = file, Tumours(file, "gene calls")
        keys = [header_key(name) for name in start.header]
        self.symbol_at, self.id_at = (_place(keys, names) for names in (SYMBOLS, IDS))
        self.is_long = "value" in keys
        if self.is_long:
            self.columns = [
                Column("value", kind="number"),
                Column("symbol", SYMBOLS, required=False),
                Column("id", IDS, "id", required=False),
                self.tumours.column(start.header),
            ]
            return
        known = set(map(header_key, KNOWN_HEADERS))
        self.label_places = [at for at, key in enumerate(keys) if key in known or not (key or at)]
        self.samples = [name for at, name in enumerate(start.header) if at not in self.label_places]
        if not all(self.samples) or len(set(self.samples)) < max(len(self.samples), 1):
            raise InputError(file.path, "each sample needs one column, under a name of its own.")
        self._refuse_other_values(next(self._matrix_blocks(), None))

    def read(self, sink: Sink) -> None:
        genes: list[str | None] = []
        measured, tally = [], np.zeros(len(CALLS), int)
        for block in self._long_blocks(sink) if self.is_long else self._matrix_blocks():
            self._refuse_other_values(block)
            labels, calls, lines = block
            is_named = np.array([label is not None for label in labels])
            if not self.is_long:
                sink.count(len(labels))
                sink.drop(NO_GENE, (~is_named).sum(), f"line {lines[is_named.argmin()]}")
            calls[~is_named] = np.nan
            gene, sample = np.nonzero((calls >= AMPLIFIED) | (calls <= DELETED))
            rows = {
                "sample_label": pa.array(self.samples, pa.string()).take(sample),
                "gene_label": pa.array(labels, pa.string()).take(gene),
                "kind": np.where(calls[gene, sample] > 0, "amplified", "deleted"),
            }
            sink.write("raw.gene_call_rows", pa.table(rows))
            genes += labels
            measured.append(~np.isnan(calls))
            tally += [np.count_nonzero(calls == call) for call in CALLS]
        self._judge(dict(zip(CALLS, tally, strict=True)), sink)
        self._write_gene_sets(genes, np.vstack(measured).T, sink)

    def _matrix_blocks(self) -> Iterator[Block]:
        for block in read_matrix(self.file.path, self.label_places, KNOWN_HEADERS):
            columns = (column.to_pylist() for column in block.labels.columns)
            cells = dict(zip(self.label_places, columns, strict=True))
            blank = [None] * len(block.lines)
            symbols, ids = (cells.get(at, blank) for at in (self.symbol_at, self.id_at))
            yield list(map(gene_label, symbols, ids)), block.values, block.lines

    def _long_blocks(self, sink: Sink) -> Iterator[Block]:
        rows = self.tumours.labelled(whole_table(self.file.path, self.columns, sink))
        if not len(rows):
            return
        names = pa.table({"gene": pc.coalesce(rows["symbol"], rows["id"]), "line": rows["line"]})
        require_cells(self.file.path, names, ["gene"])
        cells = rows.to_pandas()
        gene = cells.groupby(["symbol", "id"], dropna=False).ngroup().to_numpy()
        sample, samples = cells["sample_label"].factorize()
        self.samples = list(samples)
        firsts = rows.take(np.unique(gene, return_index=True)[1])
        calls = np.full((len(firsts), len(samples)), np.nan, np.float32)
        calls[gene, sample] = values = cells["value"].to_numpy(np.float32)
        if (is_lost := (calls[gene, sample] != values) & ~np.isnan(values)).any():
            line = int(cells["line"][is_lost].iloc[0])
            raise InputError(self.file.path, "a later row gives this gene another call.", line)
        labels = map(gene_label, firsts["symbol"].to_pylist(), firsts["id"].to_pylist())
        yield list(labels), calls, firsts["line"].to_numpy()

    def _refuse_other_values(self, block: Block | None) -> None:
        if block is None:
            raise InputError(self.file.path, "the table has a header but no genes.")
        _, calls, lines = block
        if (is_other := ~np.isin(calls, CALLS) & ~np.isnan(calls)).any():
            raise InputError(
                self.file.path,
                f"{calls[is_other][0]:g} is not a discrete call (-2, -1, 0, 1 or 2). Use the "
                "segments, or the thresholded calls such as GISTIC's all_thresholded.by_genes.txt.",
                int(lines[is_other.any(axis=1).argmax()]),
            )

    def _judge(self, tally: dict[float, int], sink: Sink) -> None:
        path = self.file.path
        if not tally[0]:
            problem = "no call is 0 (neutral), so the file does not tell who was tested."
            raise InputError(path, f"{problem} Use the whole table of calls.")
        if tally[2] > tally[0] and not tally[-1] + tally[-2]:
            problem = "2 is its commonest value and none is negative, as in numbers of copies."
            raise InputError(path, f"{problem} Use the segments, or calls from -2 to 2.")
        if tally[1] + tally[-1] and not tally[2] + tally[-2]:
            sink.write(
                WARNINGS, pa.table({"subject": [self.file.label], "warning": [_NO_DEEP_CALL]})
            )

    def _write_gene_sets(self, genes: list[str | None], measured: np.ndarray, sink: Sink) -> None:
        """Samples that were measured in the same genes share one list of them."""
        numbers: dict[bytes, int] = {}
        gene_sets, labels = {}, pa.array(genes, pa.string())
        for sample, is_measured in zip(self.samples, measured, strict=True):
            if not is_measured.any():
                continue
            if (key := np.packbits(is_measured).tobytes()) not in numbers:
                numbers[key] = len(numbers)
                own = labels.filter(is_measured)
                rows = {"gene_set": pa.repeat(numbers[key], len(own)), "gene_label": own}
                sink.write("raw.called_genes", pa.table(rows))
            gene_sets[sample] = numbers[key]
        self.tumours.write(sink, list(gene_sets), gene_sets)


def _place(keys: Sequence[str], names: Sequence[str]) -> int:
    return next((keys.index(key) for key in map(header_key, names) if key in keys), -1)
