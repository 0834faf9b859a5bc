"""What every format of mutation calls goes through on its way to `raw.calls`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.alleles import Change, change_of, is_symbolic
from oncomart.warehouse.readers.genomes.assembly import Placer, keep_rows
from oncomart.warehouse.readers.genomes.cuts import distinct
from oncomart.warehouse.readers.genomes.lines import refuse

SYMBOLIC = "the allele is symbolic or a breakend"
UNREADABLE = "an allele is not made of bases"
UNCHANGED = "the allele equals the reference"
# The label of a tumour that its file does not name.
UNNAMED = ""
# Why a call's own file rules it out; of several the last counts. dbt has the sentences.
FAULTS = (
    None,
    "unknown_status",
    "inherited",
    "not_somatic",
    "failed",
    "raw",
    "germline",
    "structural",
)
_FAULTS = pa.array(FAULTS, pa.string())
_NO_CHANGE = Change(0, "", "")


@dataclass(frozen=True)
class Tumour:
    """What a file says of one of its tumours: a row of `raw.call_labels`."""

    sample_label: str
    names: Sequence[str]
    """Under which the sample sheet may list it, best first."""
    named_by: str
    """`option`, `file`, `path` where the file gives no name, or `nothing` for an unread column."""
    caller: str | None = None
    fault: str | None = None
    """What rules out the whole file."""
    may_be_normal: bool = False
    """No normal is known, and other columns have most of its calls."""
    has_substitutions: bool = False
    has_indels: bool = False
    file: str = ""
    file_index: int = 0


def faults(**rows: np.ndarray) -> pa.Array:
    """Each row's fault, given the rows that have each."""
    codes = np.zeros(len(next(iter(rows.values()))), np.int8)
    for name in sorted(rows, key=FAULTS.index):
        codes[rows[name]] = FAULTS.index(name)
    return _FAULTS.take(codes) if codes.any() else pa.nulls(len(codes), pa.string())


class CallWriter:
    """Takes blocks of one file's calls as the file spells them, with `line` and `contig`."""

    def __init__(self, file: InputFile, sink: Sink) -> None:
        self.file, self.sink = file, sink
        self.placer = Placer(file, sink)
        self.with_substitutions: set[str] = set()
        self.with_indels: set[str] = set()

    def write(self, calls: pa.Table) -> None:
        self.sink.count(len(calls))
        written = pc.binary_join_element_wise(calls["ref"], calls["alt"], ">")
        pairs, codes = distinct(written)
        changes = [change_of(*pair.split(">", 1)) or _NO_CHANGE for pair in pairs.to_pylist()]
        shift, ref, alt = zip(*changes, strict=True) if changes else ((), (), ())
        position = calls["position"].to_numpy()
        if (position < 1).any():
            problem = "position {position} is not valid: they start at 1."
            refuse(self.file.path, calls, pa.array(position < 1), problem)
        respelled = {
            # An insertion before a chromosome's first base has no base before it.
            "position": np.maximum(position + np.array(shift, int)[codes], 1),
            "ref": pa.array(ref, pa.string()).take(codes),
            "alt": pa.array(alt, pa.string()).take(codes),
            "written": written,
            "change": codes,
            "unlifted_position": pa.nulls(len(calls), pa.int32()),
        }
        calls = pa.table(dict(zip(calls.column_names, calls.columns, strict=True)) | respelled)
        if any(change.ref == change.alt for change in changes):
            symbolic = [is_symbolic(pair.split(">", 1)[1]) for pair in pairs.to_pylist()]
            is_plain = pa.array(~np.array(symbolic, bool)[codes])
            calls = keep_rows(calls, is_plain, self.sink, SYMBOLIC, "written")
            is_read = pc.not_equal(calls["ref"], "")
            calls = keep_rows(calls, is_read, self.sink, UNREADABLE, "written")
            is_changed = pc.not_equal(calls["ref"], calls["alt"])
            calls = keep_rows(calls, is_changed, self.sink, UNCHANGED, "written")
        calls = self.placer.place(calls, "position")
        self.sink.write("raw.calls", calls)

        labels, label = distinct(calls["sample_label"])
        is_indel = np.array(["-" in change[1:] for change in changes], bool)
        is_indel = is_indel[calls["change"].to_numpy()]
        for names, has in ((self.with_indels, is_indel), (self.with_substitutions, ~is_indel)):
            names.update(labels.take(np.flatnonzero(np.bincount(label[has]))).to_pylist())

    def close(self, tumours: Sequence[Tumour]) -> None:
        rows = [
            vars(tumour)
            | {
                "has_substitutions": tumour.sample_label in self.with_substitutions,
                "has_indels": tumour.sample_label in self.with_indels,
                "file": self.file.label,
                "file_index": self.file.index,
            }
            for tumour in tumours
        ]
        self.sink.write("raw.call_labels", pa.Table.from_pylist(rows))
