"""The role `copy_number`: each file holds segments or calls of genes, whatever its name."""

from oncomart.warehouse.readers.alterations import gene_calls, segments
from oncomart.warehouse.readers.alterations.gene_calls import GeneCallTable
from oncomart.warehouse.readers.alterations.segments import SegmentTable
from oncomart.warehouse.readers.alterations.tumours import LABELS
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import header_key, peek

_PLACE = [segments.CHROM.headers, segments.START.headers, segments.END.headers]


def open_copy_number(file: InputFile) -> SegmentTable | GeneCallTable:
    start = peek(file.path, [*segments.KNOWN_HEADERS, *gene_calls.KNOWN_HEADERS])
    keys = set(map(header_key, start.header))
    has_genes = not keys.isdisjoint(map(header_key, [*gene_calls.SYMBOLS, *gene_calls.IDS]))
    has_places = "start" in file.options or not keys.isdisjoint(map(header_key, _PLACE[1]))
    return GeneCallTable(file, start) if has_genes and not has_places else SegmentTable(file)


def read_copy_number(file: InputFile, sink: Sink) -> None:
    open_copy_number(file).read(sink)


ROLES = (
    Role(
        "genomes.copy_number",
        "tumours' copy number, as segments or as discrete calls of genes",
        writes=("raw.segment_rows", "raw.gene_call_rows", "raw.called_genes", LABELS),
        read=read_copy_number,
        check=open_copy_number,
        shape="list",
        options=texts("sample", "chrom", "start", "end", "value", "scale") | {"build": "build"},
        borrows=("genomes.chain",),
        signatures=[
            Signature(
                "Copy-number segments",
                [
                    When(header=[*_PLACE, segments.SEG_VALUES]),
                    When(header=[*_PLACE, ["nMajor", "nMaj1_A", "Tumour TCN", "Tumor TCN"]]),
                    When(header=[*_PLACE, ["copyNumber"], ["segmentStartSupport", "GDC_Aliquot"]]),
                    When(header=[*_PLACE, ["log2"], ["probes"]], path=r"(?<!\.bintest)\.cns\b"),
                    When(path=r"\.copynumber\.caveman\.csv"),
                ],
                rank=44,
            ),
            Signature(
                "Copy-number calls of genes",
                [
                    When(name="thresholdedbygenes"),
                    When(name="^datacna(discrete|long)*$", header=[gene_calls.SYMBOLS]),
                ],
                rank=44,
            ),
        ],
    ),
)
