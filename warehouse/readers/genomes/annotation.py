"""A parser of GTF and GFF3 that gives every row its gene and transcript."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.genomes.lines import (
    BLOCK_BYTES,
    coordinates,
    read_lines,
    refuse,
)

N_FIELDS = 9
# The attribute behind each column, as Ensembl, GENCODE and RefSeq spell it.
GTF_ATTRIBUTES = {
    "gene_id": ("gene_id",),
    "transcript_id": ("transcript_id",),
    "symbol": ("gene_name", "gene"),
    "biotype": ("gene_biotype", "gene_type"),
    "transcript_biotype": ("transcript_biotype", "transcript_type"),
}
GFF3_ATTRIBUTES = {
    "symbol": ("gene_name", "Name"),
    "biotype": ("gene_biotype", "gene_type", "biotype"),
    "transcript_biotype": ("transcript_biotype", "transcript_type", "biotype"),
}
# RefSeq nests deepest: gene, primary transcript, miRNA, exon.
MAX_DEPTH = 3
_NO_TEXT = pa.scalar(None, pa.string())


def read_features(path: Path, block_bytes: int = BLOCK_BYTES) -> Iterator[pa.Table]:
    """The rows of any GFF-like file, with intervals made 0-based and half-open."""
    for rows in read_lines(path, block_bytes):
        sequences_start = pc.index(rows["text"], "##FASTA").as_py()
        if sequences_start >= 0:
            rows = rows.slice(0, sequences_start)
        rows = rows.filter(pc.invert(pc.starts_with(rows["text"], "#")))
        if len(rows):
            yield _split(path, rows)
        if sequences_start >= 0:
            return


def read_annotation(path: Path, columns: Iterable[str] = GTF_ATTRIBUTES) -> Iterator[pa.Table]:
    """Blocks with `line, contig, feature, start_pos, end_pos, strand` and the chosen columns.

    `feature` is `gene`, `transcript`, or the file's own word (`exon`, `CDS`). `symbol` and
    `biotype` are the gene's. IDs keep their versions. A GFF3 row with several parents comes once
    for each, if `transcript_id` is asked for.
    """
    columns = list(columns)
    blocks = read_features(path)
    if (first := next(blocks, None)) is None:
        return
    blocks = chain([first], blocks)
    if pc.any(pc.match_substring_regex(first["attributes"], r"^\s*\w+=")).as_py():
        yield from _resolve_parents(blocks, columns)
    else:
        for rows in blocks:
            last = rows.slice(len(rows) - 1)
            is_open = pc.match_substring_regex(last["attributes"], r'^[^"]*("[^"]*"[^"]*)*"[^"]*$')
            refuse(path, last, is_open, "a quote is not closed. Is the file cut off?")
            for name in columns:
                values = _attribute(rows["attributes"], GTF_ATTRIBUTES[name], _gtf_value)
                rows = rows.append_column(name, values)
            yield rows.drop_columns("attributes")


def _split(path: Path, rows: pa.Table) -> pa.Table:
    fields = pc.split_pattern(rows["text"], "\t", max_splits=N_FIELDS - 1)
    problem = "a GTF or GFF3 row has 9 fields between tabs. Is the file cut off, or another format?"
    refuse(path, rows, pc.less(pc.list_value_length(fields), N_FIELDS), problem)
    first, last = (coordinates(path, rows, pc.list_element(fields, i)) for i in (3, 4))
    is_backwards = pc.or_(pc.less(first, 1), pc.less(last, first))
    refuse(path, rows, is_backwards, "the start must be at least 1, and not after the end.")
    return pa.table(
        {
            "line": rows["line"],
            "contig": pc.list_element(fields, 0),
            "feature": pc.list_element(fields, 2),
            "start_pos": pc.subtract(first, 1),
            "end_pos": last,
            "strand": pc.list_element(fields, 6),
            "attributes": pc.list_element(fields, 8),
        }
    )


def _gtf_value(attributes: pa.Array, key: str) -> pa.Array:
    # Up to the closing quote, so that a semicolon inside the quotes is text.
    return pc.struct_field(pc.extract_regex(attributes, rf'(?:^|[; ]){key} +"(?P<v>[^"]+)"'), 0)


def _gff3_value(attributes: pa.Array, key: str) -> pa.Array:
    return pc.struct_field(pc.extract_regex(attributes, rf"(?:^|;) *{key}=(?P<v>[^;]+)"), 0)


def _attribute(
    attributes: pa.Array, keys: Iterable[str], value_of: Callable[[pa.Array, str], pa.Array]
) -> pa.Array:
    """The value of the first of the keys that each row has."""
    values = pa.nulls(len(attributes), pa.string())
    for key in keys:
        if values.null_count:
            values = pc.coalesce(values, value_of(attributes, key))
    return values


def _unescape(values: pa.ChunkedArray) -> pa.Array:
    encoded = values.combine_chunks().dictionary_encode()
    plain = [unquote(value) for value in encoded.dictionary.to_pylist()]
    return pa.array(plain, pa.string()).take(encoded.indices)


def _with_links(rows: pa.Table, columns: list[str]) -> pa.Table:
    """Swap a GFF3 block's attributes for the few that are needed."""
    wanted: dict[str, tuple[str, ...]] = {"id": ("ID",), "parent": ("Parent",)}
    wanted |= {name: keys for name, keys in GFF3_ATTRIBUTES.items() if name in columns}
    for name, keys in wanted.items():
        rows = rows.append_column(name, _attribute(rows["attributes"], keys, _gff3_value))
    parents = pc.split_pattern(pc.fill_null(rows["parent"], ""), ",").combine_chunks()
    rows = rows.drop_columns(["attributes", "parent"])
    if "transcript_id" not in columns:
        parents = pc.list_slice(parents, 0, 1)
    return rows.take(pc.list_parent_indices(parents)).append_column("parent", parents.flatten())


def _resolve_parents(blocks: Iterable[pa.Table], columns: list[str]) -> Iterator[pa.Table]:
    """GFF3 names only a row's parent, which may stand anywhere in the file."""
    rows = pa.concat_tables(_with_links(block, columns) for block in blocks)
    # Ensembl's GRCh37 files give some genes the type of their transcripts.
    is_gene = pc.and_(
        pc.equal(rows["parent"], ""),
        pc.or_(
            pc.match_substring_regex(rows["feature"], "gene$|gene_segment$"),
            pc.starts_with(pc.fill_null(rows["id"], ""), "gene:"),
        ),
    )
    genes = rows.filter(is_gene)
    is_part = pc.match_substring_regex(rows["feature"], "^(exon|CDS)$|UTR$|codon$")
    is_transcript = pc.and_not(pc.is_in(rows["parent"], genes["id"].drop_null()), is_part)
    inner = rows.filter(pc.and_not(pc.is_in(rows["id"], rows["parent"].unique()), is_gene))
    ancestor = pc.if_else(is_gene, rows["id"], rows["parent"])
    for _ in range(MAX_DEPTH - 1):
        above = inner["parent"].take(pc.index_in(ancestor, inner["id"], skip_nulls=True))
        ancestor = pc.coalesce(above, ancestor)
    gene = pc.index_in(ancestor, genes["id"], skip_nulls=True)
    feature = pc.if_else(is_gene, "gene", pc.if_else(is_transcript, "transcript", rows["feature"]))
    transcript = pc.if_else(is_transcript, rows["id"], rows["parent"])
    transcripts = rows.filter(is_transcript)
    resolved = rows.select(["line", "contig", "start_pos", "end_pos", "strand"])
    resolved = resolved.add_column(2, "feature", feature)
    for name in columns:
        if name == "gene_id":
            values = _bare_ids(genes["id"]).take(gene)
        elif name == "transcript_id":
            values = _bare_ids(pc.if_else(pc.equal(transcript, ""), _NO_TEXT, transcript))
        elif name == "transcript_biotype":
            place = pc.index_in(transcript, transcripts["id"], skip_nulls=True)
            values = transcripts[name].take(place)
        else:
            values = _unescape(genes[name]).take(gene)
        resolved = resolved.append_column(name, values)
    for batch in resolved.to_batches():
        yield pa.Table.from_batches([batch])


def _bare_ids(ids: pa.ChunkedArray) -> pa.Array:
    return _unescape(pc.replace_substring_regex(ids, "^(gene:|transcript:|gene-|rna-)", ""))
