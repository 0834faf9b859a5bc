"""Structural variants as VCF, in which a junction may be one record or a pair of breakends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.alterations import builds
from oncomart.warehouse.readers.alterations.junctions import (
    FAILED,
    STRANDS,
    End,
    Junction,
    in_order,
    write_junctions,
)
from oncomart.warehouse.readers.alterations.tumours import Tumours
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.doubts import Doubts
from oncomart.warehouse.readers.genomes.vcf_records import FIXED_COLUMNS, open_vcf
from oncomart.warehouse.readers.genomes.vcf_samples import SampleColumn, find_tumours
from oncomart.warehouse.readers.genomes.verdicts import Filters

MATE = "the second breakend of a junction that is counted once"
INHERITED = "the structural variant is not somatic"
NOT_CARRIED = "no tumour in the file carries the structural variant"
NO_JUNCTION = "the record describes no junction"
# A normal with this share of the tumour's supporting reads, and two or more, has the variant too.
INHERITED_SHARE, MIN_INHERITED_READS = 0.1, 2
_CONTIG = re.compile(r"\n##contig=<ID=([^,>]{1,12}),.*\blength=([1-9]\d{0,14})\b")
_BREAKEND = re.compile(r"([A-Za-z.]*)([\[\]])(.+):(\d{1,15})\2[A-Za-z.]*")
_SINGLE_BREAKEND = re.compile(r"\.[A-Za-z]+|[A-Za-z]+\.")
_SIMPLE = {"DEL": STRANDS["deletion"], "DUP": STRANDS["duplication"]}
_DELLY_STRANDS = {"3to5": "+-", "5to3": "-+", "3to3": "++", "5to5": "--", "NtoN": ""}
_GENOTYPE = re.compile(r"[0-9./|]*")

# The two strands of each junction that a record stands for.
Strands = list[tuple[str | None, str | None]]


@dataclass(frozen=True)
class Record:
    line: int
    chrom: str
    position: int
    name: str
    alt: str
    is_failed: bool
    info: dict[str, str]
    samples: list[dict[str, str]]

    @property
    def mate(self) -> str | None:
        return self.info.get("MATEID") or self.info.get("PARID")


class BreakendVcf:
    def __init__(self, file: InputFile) -> None:
        self.file, self.vcf = file, open_vcf(file.path)
        header = self.vcf.header
        self.tumours = Tumours(file, "junctions")
        contigs = {name: int(length) for name, length in _CONTIG.findall(header)}
        self.stated_build = builds.stated_build(file, contigs)
        self.doubts = Doubts(file)
        self.filters = Filters(self.doubts, re.findall(r"\n##FILTER=<ID=([^,>]+)", header))
        self.marks_somatic = "\n##INFO=<ID=SOMATIC," in header
        if "\n##INFO=" in header and not re.search("<ID=SVTYPE,|\n##ALT=", header):
            problem = "its header declares no structural variants (SVTYPE)."
            raise InputError(file.path, f"{problem} Small variants belong under `mutations`.")
        is_manta = "\n##source=GenerateSVCandidates" in header
        if is_manta and ("<ID=GT," in header or not self.vcf.samples) and not self.marks_somatic:
            problem = "these are Manta's germline or unscored variants. Use somaticSV.vcf.gz."
            raise InputError(file.path, problem)
        # Manta and GRIDSS write the normal first. PURPLE keeps GRIDSS's order and its fields.
        is_ordered = is_manta or "\n##FORMAT=<ID=ASQ," in header or "\n##purpleVersion" in header
        self.columns = find_tumours(file, self.vcf, "normal" if is_ordered else None)
        self.columns = [column for column in self.columns if column.named_by != "nothing"]
        is_open = all(column.normal_column is None for column in self.columns)
        if len(self.columns) == 2 and is_open and "normal" not in file.options:
            raise InputError(
                file.path,
                f"which of its columns, {' and '.join(self.vcf.samples)}, is the normal? Name it "
                "with the option `normal`, or write `normal: none` if both are tumours.",
            )

    def read(self, sink: Sink) -> None:
        records = list(self._records())
        sink.count(len(records))
        failed = {record.name for record in records if record.is_failed}
        junctions: list[Junction] = []
        seen: set[object] = set()
        for record in records:
            self._check_genotypes(record)
            found = self._junctions(record)
            # Manta's two breakends differ by any homology, so their names pair them if they can.
            pair: object = frozenset([record.name, record.mate])
            if not record.mate:
                pair = tuple(in_order(j.first, j.second or j.first) for j in found)
            carriers = [column for column in self.columns if self._carries(record, column)]
            somatic = [column for column in carriers if self._is_somatic(record, column)]
            faults = {
                NO_JUNCTION: not found,
                MATE: pair in seen,
                FAILED: record.is_failed or record.mate in failed,
                NOT_CARRIED: not carriers,
                INHERITED: not somatic,
            }
            if fault := next((reason for reason, holds in faults.items() if holds), None):
                sink.drop(fault, 1, f"{record.alt[:40]} (line {record.line})")
            else:
                seen.add(pair)
                junctions += [j._replace(sample_label=c.label) for c in somatic for j in found]
        write_junctions(self.file, sink, junctions, self.stated_build)
        self.tumours.write(sink, [column.label for column in self.columns])
        self.doubts.close(sink, len(records))

    def _records(self) -> Iterator[Record]:
        for block in self.vcf.blocks():
            is_failed, _ = self.filters(block.filter)
            places = range(len(FIXED_COLUMNS) - 1, len(self.vcf.columns))
            columns = [block.contig, block.fields.at(2), block.alt, *map(block.fields.at, places)]
            for at, cells in enumerate(zip(*(c.to_pylist() for c in columns), strict=True)):
                chrom, name, alt, info, *genotypes = cells
                keys = genotypes[0].split(":") if genotypes else []
                yield Record(
                    int(block.line[at]),
                    chrom,
                    int(block.position[at]),
                    name,
                    alt,
                    bool(is_failed[at]),
                    dict(entry.partition("=")[::2] for entry in info.split(";")),
                    [dict(zip(keys, cell.split(":"), strict=False)) for cell in genotypes[1:]],
                )

    def _check_genotypes(self, record: Record) -> None:
        for sample in record.samples:
            if not _GENOTYPE.fullmatch(genotype := sample.get("GT", "")):
                problem = f"a genotype (GT) is {genotype[:40]!r}, but must be like 0/1 or ./."
                raise InputError(self.file.path, problem, record.line)

    def _junctions(self, record: Record) -> list[Junction]:
        """An inversion that names neither of its junctions stands for both."""
        here = End(record.chrom, record.position, None)
        junction = Junction(record.line, "", here, None)
        if breakend := _BREAKEND.fullmatch(record.alt):
            before, bracket, chrom, position = breakend.groups()
            there = End(chrom, int(position), "+" if bracket == "]" else "-")
            here = here._replace(strand="+" if before else "-")
            return [junction._replace(first=here, second=there)]
        if _SINGLE_BREAKEND.fullmatch(record.alt):
            strand = "+" if record.alt.endswith(".") else "-"
            return [junction._replace(first=here._replace(strand=strand))]
        info = record.info
        kind = (info.get("SVTYPE") or record.alt.strip("<>")).partition(":")[0]
        if kind == "INS":
            return [junction._replace(is_insertion=True)]
        if kind not in ("DEL", "DUP", "INV", "TRA", "BND"):
            return []
        there = End(info.get("CHR2", record.chrom), self._other_position(record), None)
        if kind in _SIMPLE:
            strands: Strands = [_SIMPLE[kind]]
        else:
            strands = _strands(kind, self._stated_strands(record), info)
        return [
            junction._replace(first=here._replace(strand=one), second=there._replace(strand=other))
            for one, other in strands
        ]

    def _stated_strands(self, record: Record) -> list[str]:
        """Lumpy writes `STRANDS=++:4,--:2`, and Delly writes `CT=3to3`."""
        written = (record.info.get("STRANDS") or record.info.get("CT", "")).strip(".")
        plain = _DELLY_STRANDS.get(written, written)
        if not re.fullmatch(r"([+-]{2}(:\d+)?,?)*", plain):
            problem = f"the strands are {written[:40]!r}, but must be like +- or 3to5."
            raise InputError(self.file.path, problem, record.line)
        return re.findall("[+-]{2}", plain)

    def _other_position(self, record: Record) -> int:
        written = record.info.get("POS2") or record.info.get("END")
        if written and re.fullmatch(r"[0-9]{1,15}", written):
            return int(written)
        if re.fullmatch(r"-?[0-9]{1,15}", length := record.info.get("SVLEN", "")):
            return record.position + abs(int(length))
        raise InputError(self.file.path, "the variant has neither END nor SVLEN.", record.line)

    def _carries(self, record: Record, tumour: SampleColumn) -> bool:
        """A lone tumour's genotype is often missing or 0/0, so there the record itself counts."""
        if tumour.column is None or len(self.columns) == 1:
            return True
        sample = record.samples[tumour.column]
        return bool(_supporting_reads(sample)) or _has_allele(sample)

    def _is_somatic(self, record: Record, tumour: SampleColumn) -> bool:
        if self.marks_somatic:
            return "SOMATIC" in record.info
        if tumour.column is None or tumour.normal_column is None:
            return True
        own, normal = record.samples[tumour.column], record.samples[tumour.normal_column]
        enough = max(MIN_INHERITED_READS, INHERITED_SHARE * _supporting_reads(own))
        return not _has_allele(normal) and _supporting_reads(normal) < enough


def _strands(kind: str, stated: list[str], info: dict[str, str]) -> Strands:
    if kind == "INV" and not stated:
        flagged = [both for flag, both in (("INV3", "++"), ("INV5", "--")) if flag in info]
        stated = flagged or ["++", "--"]
    return [(both[0], both[1]) for both in stated] or [(None, None)]


def _has_allele(sample: dict[str, str]) -> bool:
    return bool(re.search("[1-9]", sample.get("GT", "")))


def _supporting_reads(sample: dict[str, str]) -> int:
    """GRIDSS counts fragments in VF and BVF. Manta and Delly count pairs and split reads."""
    keys = ("VF", "BVF") if "VF" in sample else ("PR", "SR", "DV", "RV")
    counts = (sample.get(key, "").rpartition(",")[2] for key in keys)
    return sum(int(count) for count in counts if re.fullmatch("[0-9]{1,9}", count))
