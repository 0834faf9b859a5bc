"""Tables of gene properties: a column of genes, and any numeric or categorical columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    ID_HEADERS,
    GeneColumns,
    GeneTable,
    gene_places,
    has_row_numbers,
    headers_among,
    named_gene,
)
from oncomart.warehouse.readers.genes.property_kinds import (
    MAX_CATEGORIES,
    Kind,
    as_categories,
    as_numbers,
    is_identifier_header,
    kind_of,
)
from oncomart.warehouse.readers.genes.rows import Uncounted, counted, with_constants
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, Peek, find_columns, peek

_EXTENSIONS = re.compile(r"(\.(csv|tsv|tab|txt|xlsx|parquet|gz|bgz|bz2|xz|zip))+$", re.IGNORECASE)
_LIKE_A_GENE = re.compile(r"[A-Z][A-Z0-9]")
_DECIMAL = re.compile(r"-?\d+[.,]\d+([eE][-+]?\d+)?")


def check(file: InputFile) -> GeneTable:
    """The genes, and as text each column that the options let through."""
    start = peek(file.path, [file.options["id"]] if "id" in file.options else GENE_HEADERS)
    gene = _gene_columns(file, start)
    _listed(file, "categorical")
    if gene.symbol and not named_gene(start.header) and _are_values(start.header[1:]):
        raise InputError(file.path, "the first row holds values. Add a header that names them", 1)
    left_out = {*gene.headers, *_listed(file, "exclude")}
    headers = [name for name in _listed(file, "columns") or start.header if name not in left_out]
    unnamed = [at for at, name in enumerate(start.header) if at and not name]
    if not file.options.get("columns") and any(
        any(row[at : at + 1]) for row in start.rows for at in unnamed
    ):
        raise InputError(file.path, "a column of values has no header. Name it, or remove it")
    if not any(headers):
        raise InputError(
            file.path, "no column is left to be a property. Check `columns`, `exclude`"
        )
    columns = [Column(f"property:{name}", (name,)) for name in headers if name]
    return GeneTable(file.path, [gene], columns).check()


def read(file: InputFile, sink: Sink) -> None:
    table = check(file)
    text = pa.concat_batches(list(counted(file, sink, table.batches(sink))))
    kinds = _kinds(file, table.others, text)
    numeric = [replace(column, kind="number") for column in kinds if kinds[column] is Kind.NUMBER]
    # Read again as numbers: the table reader knows the file's decimal mark and each fault's line.
    parsed = pa.concat_batches(list(table.with_columns(numeric).batches(Uncounted())))
    numbers, categories = [], []
    no_numbers, no_text = pa.nulls(len(text), pa.float64()), pa.nulls(len(text), pa.string())
    for column, kind in kinds.items():
        numbers.append(as_numbers(parsed[column.name]) if kind is Kind.NUMBER else no_numbers)
        categories.append(as_categories(text[column.name]) if kind is Kind.CATEGORY else no_text)
    rows = pa.record_batch(
        {
            "line": text["line"],
            "gene_label": text["gene_label"],
            "numbers": _row_lists(numbers),
            "categories": _row_lists(categories),
        }
    )
    sink.write("raw.property_rows", rows)
    names = pa.record_batch(
        {
            "property": [column.headers[0] for column in kinds],
            "kind": [kind.value for kind in kinds.values()],
            "position": range(1, len(kinds) + 1),
        }
    )
    stem = _EXTENSIONS.sub("", file.path.name)
    sink.write(
        "raw.property_columns",
        with_constants(names, file_stem=stem, property_group=file.options["group"]),
    )


def _are_values(cells: Sequence[str]) -> bool:
    return any(_DECIMAL.fullmatch(cell) for cell in cells)


def _gene_columns(file: InputFile, start: Peek) -> GeneColumns:
    if chosen := file.options.get("id"):
        return GeneColumns(find_columns(file.path, [Column("id", (chosen,))])["id"])
    at = int(has_row_numbers(start))
    first, named = start.header[at], named_gene(start.header)
    # Where columns were reordered, a first column of lengths would pass for NCBI IDs.
    n_genes = len({row[at] for row in start.rows if _LIKE_A_GENE.match(row[at])})
    is_genes = 2 * n_genes > len(start.rows)
    if named and (first in named.headers or not is_genes):
        return named
    if first and start.rows and not is_genes:
        places = [place for place in gene_places(start.rows) if not start.rows[0][place].isdigit()]
        if len(places) != 1:
            problem = "no header says which column holds the genes. Name it in the option `id`"
            raise InputError(file.path, problem, start.n_lines)
        first = start.header[places[0]]
    return GeneColumns(first, headers_among(start.header, ID_HEADERS))


def _listed(file: InputFile, option: str) -> list[str]:
    """The headers that an option names. A misspelt one is an error."""
    columns = [Column(name) for name in dict.fromkeys(file.options.get(option) or ())]
    return list(dict.fromkeys(find_columns(file.path, columns).values())) if columns else []


def _kinds(file: InputFile, columns: Sequence[Column], text: pa.RecordBatch) -> dict[Column, Kind]:
    categorical = _listed(file, "categorical")
    asked_for = {*_listed(file, "columns"), *categorical}
    kinds = {}
    for column in columns:
        header = column.headers[0]
        kind = kind_of(text[column.name], header in categorical)
        if header in asked_for and kind is Kind.IDENTIFIER:
            raise InputError(
                file.path,
                f"the column {header!r} holds identifiers or more than {MAX_CATEGORIES} "
                "categories, so it cannot be a property. Take it out of the manifest's options",
            )
        is_identifier = header not in asked_for and is_identifier_header(header)
        kinds[column] = Kind.IDENTIFIER if is_identifier else kind
    if set(kinds.values()) == {Kind.IDENTIFIER}:
        problem = "every column holds identifiers or free text. Add a numeric or categorical one"
        raise InputError(file.path, problem)
    return kinds


def _row_lists(columns: Sequence[pa.Array]) -> pa.Array:
    n_columns, n_rows = len(columns), len(columns[0])
    by_row = np.arange(n_columns * n_rows).reshape(n_columns, n_rows).T.ravel()
    offsets = pa.array(np.arange(n_rows + 1) * n_columns, pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.concat_arrays(columns).take(by_row))


ROLES = (
    Role(
        "genes.properties",
        "any table with a row per gene, as features",
        writes=("raw.property_rows", "raw.property_columns"),
        read=read,
        check=check,
        shape="list",
        options=texts("group", "id")
        | {"columns": "list", "exclude": "list", "categorical": "list"},
        required_options=("group",),
        gives_features=True,
        signatures=[
            Signature(
                "gnomAD constraint",
                [When(header=[["gene"], ["pLI"], ["mis_z"], ["syn_z"]])],
                rank=68,
                options={
                    "group": "essentiality",
                    "id": ["gene_id"],
                    # The other columns are the counts and intervals behind these.
                    "columns": [
                        "pLI",
                        "pRec",
                        "mis_z",
                        "syn_z",
                        "lof_z",
                        "oe_lof",
                        "oe_mis",
                        "oe_lof_upper",
                    ],
                },
            ),
            Signature(
                "Measures of essentiality",
                [When(header=[["RVIS", "s_het", "LoFtool", "EvoTol", "pLI"]])],
                rank=68,
                # Bartha's table also lists genes essential in mice, which is no measure.
                options={"group": "essentiality", "exclude": ["Dickinson_EG"]},
            ),
            Signature(
                "Measures of selection",
                [
                    When(
                        header=[
                            [
                                "dn_ds",
                                "dN/dS",
                                "dn_ds_macaque",
                                "tajima_d",
                                "tajima_d_exons",
                                "fay_wu_h",
                                "fay_wu_h_exons",
                            ]
                        ]
                    )
                ],
                rank=68,
                options={"group": "evolution"},
            ),
        ],
    ),
)
