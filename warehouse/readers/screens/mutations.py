"""Cell lines' mutations: a matrix, or a long file with one row per change."""

import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.cuts import distinct
from oncomart.warehouse.readers.genomes.doubts import Doubts
from oncomart.warehouse.readers.genomes.terms import own_words, phrase_of
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.screens import headers, matrices
from oncomart.warehouse.readers.screens.axes import NO_ROWS
from oncomart.warehouse.readers.tables import Column, find_columns, peek, read_columns, with_options

_LINE = (*headers.LINE, "Tumor_Sample_Barcode")
_CONSEQUENCE = ("Variant_Classification", "VariantInfo", "Variant_annotation", "Consequence")
LONG = (
    Column("line_label", _LINE),
    Column("gene_label", headers.GENE, "id"),
    Column("id_label", headers.GENE_ID, "id", required=False),
    Column("consequence", _CONSEQUENCE, "id", required=False),
    Column("protein_change", ("ProteinChange", "HGVSp_Short"), required=False),
    Column("is_hotspot", ("Hotspot", "isTCGAhotspot", "TCGAHotspot"), "flag", required=False),
    Column("is_cosmic_hotspot", ("isCOSMIChotspot", "CosmicHotspot"), "flag", required=False),
    Column(
        "is_damaging", ("isDeleterious", "CCLEDeleterious", "LikelyLoF"), "flag", required=False
    ),
    Column("is_default", headers.IS_DEFAULT, "flag", required=False),
)


def check(file: InputFile) -> object:
    return find_columns(file.path, _columns(file)) if _is_long(file) else matrices.check(file)


def read(file: InputFile, sink: Sink) -> None:
    if not _is_long(file):
        matrices.read(file, sink)
        return
    doubts, n_rows = Doubts(file), 0
    for rows in read_columns(file.path, _columns(file)):
        n_rows += len(rows)
        sink.write("raw.line_mutations", _with_terms(rows, doubts))
    if not n_rows:
        raise InputError(file.path, NO_ROWS)
    sink.count(n_rows)
    doubts.close(sink, n_rows)


def _with_terms(rows: pa.RecordBatch, doubts: Doubts) -> pa.RecordBatch:
    """Each consequence as Sequence Ontology terms, the most severe first, with & between them."""
    texts, codes = distinct(rows["consequence"])
    own = own_words(doubts.file)
    phrases = [phrase_of(text, own) for text in texts.to_pylist()]
    doubts.unknown("consequences", [p.unknown for p in phrases], codes, rows["line"].to_numpy())
    terms = ["&".join(term.name for term in phrase.terms) or None for phrase in phrases]
    at = rows.schema.get_field_index("consequence")
    return rows.set_column(at, "consequence", pa.array(terms, pa.string()).take(codes))


def _columns(file: InputFile) -> list[Column]:
    # The option `id` is a matrix's.
    return with_options(LONG, {**file.options, "id": None})


def _is_long(file: InputFile) -> bool:
    """A matrix can have a column of lines or one of genes, but not both, and no consequences."""
    if {"line", "gene"} & file.options.keys():
        return True
    header = peek(file.path, known=(*_LINE, *headers.GENE)).header
    has_both = headers.places(header, _LINE) and headers.places(header, headers.GENE)
    return bool(has_both or headers.places(header, _CONSEQUENCE))


ROLES = (
    Role(
        "screens.mutations",
        "the lines' mutations, for predictability",
        writes=(*matrices.MATRIX_TABLES, "raw.line_mutations"),
        read=read,
        check=check,
        shape="list",
        options=matrices.MATRIX_OPTIONS
        | texts("line", "gene", "consequence", "is_hotspot", "is_damaging")
        | {"consequences": "mapping"},
        signatures=[
            Signature(
                "Cell lines' mutation matrix",
                [When(name="mutations.*(hotspot|damaging)", matrix=True)],
            ),
            Signature(
                "Cell lines' mutations",
                [
                    When(
                        header=[
                            headers.KNOWN_LINE,
                            ["Gene", "Hugo_Symbol"],
                            ["ProteinChange", "Variant_Classification", "VariantInfo"],
                        ]
                    ),
                    When(name="mutation", header=[headers.KNOWN_LINE, ["Gene", "Hugo_Symbol"]]),
                    When(name="mutation", matrix=True, text=r"ACH-\d{6}"),
                ],
            ),
        ],
    ),
)
