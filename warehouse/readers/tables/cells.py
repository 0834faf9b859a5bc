"""Turns cells into names, identifiers, numbers and flags."""

from contextlib import suppress
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Kind = Literal["text", "id", "number", "integer", "flag"]
CLINICAL_MARKS = (
    *("[not available]", "[not applicable]", "[not evaluated]", "[not reported]", "[unknown]"),
    *("[discrepancy]", "[pending]", "[completed]", "'--"),
)
"""How TCGA and the GDC mark a value that they do not give."""
MISSING_WORDS = ("", "na", "nan", "n/a", "#n/a", "<na>", "null", "none", ".", "-", *CLINICAL_MARKS)
"""In lower case. They mean "missing" in every kind of column but `text`."""
NUMBER = r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?"
UNCLEAR = r"^[-+]?[1-9]\d{0,2}[%s]\d{3}$"
_AMBIGUOUS = "is ambiguous: is the mark a decimal mark or a thousands separator? Save without any"
_GROUPED = r"^[-+]?\d{1,3}([,.' \x{202f}]\d{3})+([.,]\d+)?$"
_TRUE = ["true", "t", "yes", "y", "1", "1.0", "1,0"]
_FALSE = ["false", "f", "no", "n", "0", "0.0", "0,0"]


class CellError(Exception):
    """A cell that is not of its column's kind. The caller knows its line and column."""

    def __init__(self, index: int, cell: str, problem: str) -> None:
        self.index, self.cell, self.problem = index, cell, f"{cell[:60]!r} {problem}"


def refuse(cells: pa.Array, is_bad: pa.Array, problem: str) -> None:
    if (index := pc.index(is_bad, True).as_py()) >= 0:
        raise CellError(index, str(cells[index].as_py()), problem)


def convert(cells: pa.Array, kind: Kind, decimal_comma: bool = False) -> pa.Array:
    cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    if kind in ("number", "integer"):
        return _numbers(cells, decimal_comma) if kind == "number" else _integers(cells)
    text = _text(cells, knows_missing=kind != "text")
    if kind == "flag":
        is_other = pc.invert(pc.is_in(pc.ascii_lower(text), pa.array([*_TRUE, *_FALSE, None])))
        refuse(text, is_other, "is neither true nor false. Write True or False")
        return pc.if_else(text.is_valid(), pc.is_in(pc.ascii_lower(text), pa.array(_TRUE)), None)
    if kind == "id":
        refuse(text, pc.equal(text, '"'), "is a lone quote. If it means ditto, write the value out")
    has_zeros = kind == "id" and any(pc.match_substring(text, z).true_count for z in (".0", ",0"))
    return pc.replace_substring_regex(text, r"^(\d+)[.,]0+$", r"\1") if has_zeros else text


def _text(cells: pa.Array, knows_missing: bool = True) -> pa.Array:
    text = cells.cast(pa.string())
    # As signed bytes, spaces and all that is not ASCII are the low ones. Most columns have none.
    if (lowest := np.frombuffer(text.buffers()[2] or b"", np.int8).min(initial=127)) < 0:
        # Pasted from a web page, it would make a second subtype that looks like the first.
        text = pc.replace_substring(text, "\N{NO-BREAK SPACE}", " ")
    text = pc.utf8_trim_whitespace(text) if lowest <= ord(" ") else text
    if knows_missing:
        return _without(text, pc.is_in(pc.ascii_lower(text), pa.array(MISSING_WORDS)))
    return _without(text, pc.equal(pc.binary_length(text), 0))


def _without(cells: pa.Array, is_missing: pa.Array) -> pa.Array:
    return pc.if_else(is_missing, None, cells) if is_missing.true_count else cells


def _numbers(cells: pa.Array, decimal_comma: bool) -> pa.Array:
    """Finite doubles, and NULL for the missing."""
    numbers = None
    if not (decimal_comma and cells.type == pa.string()):
        with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
            cells[:1000].cast("double", safe=False)  # A cast that fails is slow, so try a few.
            numbers = cells.cast("double", safe=False)
    numbers = _parsed(_text(cells), decimal_comma) if numbers is None else numbers
    refuse(cells, pc.is_inf(numbers), "is infinite. Leave the cell blank if the value is unknown")
    return _without(numbers, pc.is_nan(numbers))


def _integers(cells: pa.Array) -> pa.Array:
    if cells.type == pa.string() and pc.ascii_is_decimal(cells).false_count:
        others = pc.if_else(pc.ascii_is_decimal(cells), None, cells)
        refuse(cells, pc.match_substring_regex(_text(others), UNCLEAR % ".,"), _AMBIGUOUS)
    numbers = _numbers(cells, decimal_comma=False)
    refuse(cells, pc.not_equal(pc.floor(numbers), numbers), "is not a whole number")
    refuse(cells, pc.greater_equal(pc.abs(numbers), 2.0**53), "is too large")
    return numbers.cast(pa.int64())


def _parsed(text: pa.Array, decimal_comma: bool) -> pa.Array:
    with suppress(pa.ArrowInvalid):
        if not decimal_comma:
            return text.cast("double")
    text, like = pc.replace_substring(text, "\N{MINUS SIGN}", "-"), pc.match_substring_regex
    if (is_other := pc.invert(like(text, rf"^({NUMBER}|(?i:[-+]?inf(inity)?))$"))).true_count:
        refuse(text, pc.and_(is_other, like(text, _GROUPED)), "has thousands separators. Drop them")
        refuse(text, is_other, "is not a number. Correct it, or leave the cell blank")
    # `1,234` and `1.234` are read by the company that they keep.
    unclear = {mark: like(text, UNCLEAR % mark) for mark in ",."}
    has_comma, has_point = (pc.and_not(like(text, f"[{m}]"), unclear[m]).true_count for m in ",.")
    if not has_comma and (has_point or not decimal_comma):
        refuse(text, unclear[","], _AMBIGUOUS)
    if not has_point and (has_comma or decimal_comma):
        refuse(text, unclear["."], _AMBIGUOUS)
    return pc.replace_substring(text, ",", ".").cast("double")
