"""The role `fusions`: Arriba, STAR-Fusion, LINX, cBioPortal, or any table of two genes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.alterations.fusion_order import REMARKS, Pair, in_order
from oncomart.warehouse.readers.alterations.gene_calls import gene_label
from oncomart.warehouse.readers.alterations.tumours import (
    LABELS,
    TESTED_OPTIONS,
    Tumours,
    whole_table,
)
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, find_columns, header_key, peek, with_options

LOW_CONFIDENCE = "the caller has low confidence in the fusion, or does not report it"
NO_FUSION = "a read-through, an event within one gene, or two ends that make no fusion gene"
GERMLINE = "the rearrangement is germline"
NO_GENE = "the row names no gene"
FIRST_GENES = (
    *("gene1", "gene_a", "gene_5p", "5p_gene", "5'_gene", "five_prime_gene", "LeftGene"),
    *("Site1_Hugo_Symbol", "geneStart", "Gene_1_symbol(5end_fusion_partner)"),
)
SECOND_GENES = (
    *("gene2", "gene_b", "gene_3p", "3p_gene", "3'_gene", "three_prime_gene", "RightGene"),
    *("Site2_Hugo_Symbol", "geneEnd", "Gene_2_symbol(3end_fusion_partner)"),
)
PAIRS = ("fusion", "FusionName")
_GENES = [Column("gene_5p", FIRST_GENES, "id"), Column("gene_3p", SECOND_GENES, "id")]
_NOT_A_GENE = re.compile(r"intragenic|intergenic|unknown", re.IGNORECASE)
_STATUS = Column("status", ("SV_Status", "Fusion_Status"), "id", required=False)
# Arriba joins these with a slash, as in `CDS/splice-site` and `deletion/read-through`.
_SITES = ("5'utr", "3'utr", "utr", "cds", "exon", "splice-site", "intron", "intergenic")
_NO_FUSION_TYPES = ("read-through", "5'-5'", "3'-3'")
_TYPES = ("translocation", "duplication", "inversion", "deletion", "itd", "non-canonical_splicing")

Row = dict[str, Any]
# The 5' and the 3' gene. A row may name only one.
Partners = tuple[str | None, str | None]


class RowProblemError(Exception):
    """A cell that cannot be understood."""


def _words(row: Row, column: str, known: Sequence[str]) -> set[str]:
    words = set(row[column].lower().split("/")) if row[column] else set()
    if not words <= set(known):
        raise RowProblemError(f"the {column} is {row[column]!r}, not one of {', '.join(known)}.")
    return words


def _two_columns(row: Row) -> Partners:
    """STAR-Fusion writes a gene as `BCR^ENSG00000186716.15`."""
    first, second = (
        cell and gene_label(*cell.partition("^")[::2]) for cell in (row["gene_5p"], row["gene_3p"])
    )
    return first, second


def _one_column(row: Row) -> Partners:
    """`EML4::ALK`, `EML4--ALK` or `EML4-ALK fusion`. cBioPortal names one partner beside it."""
    name, own = re.sub(r"(?i)\s+(fusion\b|-\s).*", "", row["fusion"] or ""), row["gene"]
    for mark in ("::", "--", "_", "/"):
        if name.count(mark) == 1:
            first, second = (part.strip() for part in name.split(mark))
            return (own, None) if own and own not in (first, second) else (first, second)
    # Symbols such as NKX2-1 hold a hyphen themselves.
    if own and name.startswith(f"{own}-"):
        return own, name.removeprefix(f"{own}-")
    if own and name.endswith(f"-{own}"):
        return name.removesuffix(f"-{own}"), own
    if own or not name:
        return own, None
    if len(parts := re.split(r"-(?!\d)", name)) != 2:
        raise RowProblemError(f"{name!r} is not two genes. Write them as EML4::ALK.")
    return parts[0], parts[1]


def _arriba_fault(row: Row, is_unfiltered: bool) -> str | None:
    confidence = _words(row, "confidence", ("high", "medium", "low"))
    sites = _words(row, "site1", _SITES) | _words(row, "site2", _SITES)
    types = _words(row, "type", (*_TYPES, *_NO_FUSION_TYPES))
    is_no_gene = "intergenic" in sites or row["gene_5p"] == row["gene_3p"]
    if is_no_gene or not types.isdisjoint(_NO_FUSION_TYPES):
        return NO_FUSION
    return LOW_CONFIDENCE if "low" in confidence and not is_unfiltered else None


def _linx_fault(row: Row, is_unfiltered: bool) -> str | None:
    if row["reported"] is None:
        raise RowProblemError("`reported` is blank. Write true or false.")
    if row["reported"]:
        return None
    if row["gene_5p"] == row["gene_3p"]:
        return NO_FUSION
    return None if is_unfiltered else LOW_CONFIDENCE


def _status_fault(row: Row, is_unfiltered: bool) -> str | None:
    status = _words(row, "status", ("somatic", "germline", "unknown"))
    return GERMLINE if "germline" in status else None


@dataclass(frozen=True)
class Layout:
    columns: Sequence[Column]
    partners: Callable[[Row], Partners] = _two_columns
    fault: Callable[[Row, bool], str | None] = _status_fault
    """Why a row does not count, given the option `unfiltered`."""


# The first whose columns a file has is that file's.
LAYOUTS = (
    Layout([*_GENES, *map(Column, ("site1", "site2", "type", "confidence"))], fault=_arriba_fault),
    Layout([*_GENES, Column("reported", kind="flag")], fault=_linx_fault),
    Layout([*_GENES, _STATUS, *REMARKS]),
    Layout(
        [
            Column("fusion", PAIRS, "id"),
            Column("gene", ("Hugo_Symbol",), "id", required=False),
            _STATUS,
            *REMARKS,
        ],
        _one_column,
    ),
)


class FusionTable:
    def __init__(self, file: InputFile) -> None:
        self.file, self.tumours = file, Tumours(file, "fusions")
        named = {name: file.options.get(name) for name in ("gene_5p", "gene_3p", "fusion")}
        layouts = [replace(one, columns=with_options(one.columns, named)) for one in LAYOUTS]
        if any(named.values()):
            layouts = layouts[-1:] if named["fusion"] else layouts[:-1]
        known = [name for one in layouts for column in one.columns for name in column.spellings]
        header = peek(file.path, known).header
        keys = set(map(header_key, header))

        def is_there(column: Column) -> bool:
            return not column.required or any(header_key(n) in keys for n in column.spellings)

        fitting = [layout for layout in layouts if all(map(is_there, layout.columns))]
        if not fitting and not any(named.values()):
            raise InputError(
                file.path,
                "no two columns are called `gene1` and `gene2`, or the like. Name the genes' "
                "columns with the options `gene_5p` and `gene_3p`, or one column with `fusion`.",
            )
        self.layout = (fitting or layouts[-1:])[0]
        self.columns = [*self.layout.columns, self.tumours.column(header)]
        find_columns(file.path, self.columns)

    def read(self, sink: Sink) -> None:
        rows = self.tumours.labelled(whole_table(self.file.path, self.columns, sink))
        is_unfiltered = self.file.options.get("unfiltered", False)
        samples, pairs, remarks = [], list[Pair](), []
        for row in rows.to_pylist():
            try:
                partners = self.layout.partners(row)
                fault = self.layout.fault(row, is_unfiltered) if any(partners) else NO_GENE
            except RowProblemError as problem:
                raise InputError(self.file.path, str(problem), row["line"]) from None
            genes = [gene for gene in partners if gene and not _NOT_A_GENE.fullmatch(gene)]
            if fault or not genes:
                sink.drop(fault or NO_GENE, 1, f"{'::'.join(genes)} (line {row['line']})".strip())
            else:
                samples.append(row["sample_label"])
                pairs.append((genes[0], genes[1] if len(genes) > 1 else None))
                remarks.append("; ".join(filter(None, (row.get(one.name) for one in REMARKS))))
        pairs = in_order(pairs, remarks)
        kept = {
            "sample_label": samples,
            "label_5p": [first for first, _ in pairs],
            "label_3p": [second for _, second in pairs],
        }
        sink.write("raw.fusion_rows", pa.table(kept, pa.schema(dict.fromkeys(kept, pa.string()))))
        self.tumours.write(sink, rows["sample_label"].unique().to_pylist())


def read_fusions(file: InputFile, sink: Sink) -> None:
    FusionTable(file).read(sink)


ROLES = (
    Role(
        "genomes.fusions",
        "gene fusions, as Arriba, STAR-Fusion, LINX or cBioPortal write them",
        writes=("raw.fusion_rows", LABELS),
        read=read_fusions,
        check=FusionTable,
        shape="list",
        options=texts("sample", "gene_5p", "gene_3p", "fusion")
        | TESTED_OPTIONS
        | {"unfiltered": "flag"},
        signatures=[
            Signature(
                "Gene fusions",
                [
                    When(header=[["gene1"], ["gene2"], ["breakpoint1"], ["confidence"]]),
                    When(header=[["FusionName"], ["LeftGene"], ["RightGene"]]),
                    When(header=[["geneStart"], ["geneEnd"], ["reported"]]),
                    When(header=[["Site1_Hugo_Symbol"], ["Site2_Hugo_Symbol"]]),
                    When(header=[["Hugo_Symbol"], ["Tumor_Sample_Barcode"], ["Fusion"]]),
                    When(name="fusion", header=[FIRST_GENES, SECOND_GENES]),
                ],
                rank=44,
            ),
        ],
    ),
)
