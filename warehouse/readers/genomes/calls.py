"""What every format of mutation calls goes through on its way to `raw.calls`."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.alleles import Change, change_of
from oncomart.warehouse.readers.genomes.assembly import Placer, keep_rows
from oncomart.warehouse.readers.genomes.lines import refuse
from oncomart.warehouse.readers.genomes.samples import sample_name

SYMBOLIC = "the allele is symbolic, a breakend or otherwise not made of bases"
UNCHANGED = "the allele equals the reference"
# The label of a tumour that its file does not name.
UNNAMED = ""

CALL_SCHEMA = pa.schema(
    {
        "line": pa.int64(),
        "sample_label": pa.string(),
        "contig": pa.string(),
        "position": pa.int64(),
        "ref": pa.string(),
        "alt": pa.string(),
        "filter": pa.string(),
        "is_inherited": pa.bool_(),
        "population_af": pa.float64(),
        "allele_fraction": pa.float64(),
        "severity": pa.int16(),
        "consequence": pa.string(),
        "impact": pa.string(),
    }
)
_CHANGE = pa.struct({"shift": pa.int64(), "ref": pa.string(), "alt": pa.string()})


def map_distinct(cells: pa.ChunkedArray, function: Callable[[str], Any], kind: pa.DataType) -> Any:
    """Apply a Python function once to each distinct text of a column."""
    encoded = cells.combine_chunks().dictionary_encode()
    results = [function(text) for text in encoded.dictionary.to_pylist()]
    return pa.array(results, kind).take(encoded.indices)


class CallWriter:
    """Takes one file's calls as the file spells them, in blocks of `CALL_SCHEMA`."""

    def __init__(self, file: InputFile, sink: Sink) -> None:
        self.file, self.sink = file, sink
        self.placer = Placer(file, sink)
        self.n_calls: Counter[str] = Counter()
        self.with_substitutions: set[str] = set()

    def write(self, calls: pa.Table) -> None:
        self.sink.count(len(calls))
        pairs = pc.binary_join_element_wise(calls["ref"], calls["alt"], ">")
        changes = map_distinct(pairs, _change_of_pair, _CHANGE)
        calls = calls.append_column("written", pairs).append_column("change", changes)
        calls = keep_rows(calls, changes.is_valid(), self.sink, SYMBOLIC, "written")
        too_low = pc.less(calls["position"], 1)
        refuse(self.file.path, calls, too_low, "position {position} is not valid: they start at 1.")
        shift, ref, alt = calls["change"].flatten()
        # An insertion before a chromosome's first base has no base before it.
        position = pc.max_element_wise(pc.add(calls["position"], shift), 1)
        calls = calls.drop_columns(["change", "position", "ref", "alt"])
        for name, values in {"position": position, "ref": ref, "alt": alt}.items():
            calls = calls.append_column(name, values)
        calls = keep_rows(calls, pc.not_equal(ref, alt), self.sink, UNCHANGED, "written")
        calls = self.placer.place(calls, "position")
        self.sink.write("raw.calls", calls)

        for tally in pc.value_counts(calls["sample_label"]).to_pylist():
            self.n_calls[tally["values"]] += tally["counts"]
        is_substitution = pc.and_(*(pc.is_in(calls[a], _SINGLE_BASES) for a in ("ref", "alt")))
        labels = calls["sample_label"].filter(is_substitution).unique()
        self.with_substitutions.update(labels.to_pylist())

    def close(self, names_of: Callable[[str], Sequence[str]], is_named: bool = True) -> None:
        """Record the names, best first, under which the sample sheet may list each label."""
        rows = [
            {
                "sample_label": label,
                "name": sample_name(name),
                "preference": preference,
                "is_named": is_named,
                "n_calls": n_calls,
                "has_substitutions": label in self.with_substitutions,
            }
            for label, n_calls in self.n_calls.items()
            for preference, name in enumerate(names_of(label))
        ]
        self.sink.write("raw.call_labels", pa.Table.from_pylist(rows))


_SINGLE_BASES = pa.array(list("ACGT"))


def _change_of_pair(pair: str) -> Change | None:
    ref, _, alt = pair.partition(">")
    return change_of(ref, alt)
