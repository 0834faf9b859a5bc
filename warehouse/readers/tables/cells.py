"""Turns cells into names, identifiers, numbers and flags."""

from contextlib import suppress
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

Kind = Literal["text", "id", "number", "integer", "flag"]

MISSING_WORDS = ("", "na", "nan", "n/a", "#n/a", "<na>", "null", "none", ".", "-")
"""In lower case. They mean "missing" in every kind of column but `text`."""

TYPES: dict[Kind, pa.DataType] = {
    "text": pa.string(),
    "id": pa.string(),
    "number": pa.float64(),
    "integer": pa.int64(),
    "flag": pa.bool_(),
}
_TRUE = ("true", "t", "yes", "y", "1", "1.0", "1,0")
_FALSE = ("false", "f", "no", "n", "0", "0.0", "0,0")
_NUMBER = r"^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$"
_GROUPED = r"^[-+]?\d{1,3}([,.' \x{a0}\x{202f}]\d{3})+([.,]\d+)?$"
_LARGEST_EXACT_INTEGER = 2.0**53
_TRIAL_CELLS = 1000
_NO_TEXT = pa.scalar(None, pa.string())


class CellError(Exception):
    """A cell that is not of its column's kind. The caller knows its line and column."""

    def __init__(self, index: int, cell: str, problem: str) -> None:
        self.index, self.cell, self.problem = index, cell, f"{cell[:60]!r} {problem}"


def convert(cells: pa.Array, kind: Kind, decimal_comma: bool = False) -> pa.Array:
    if kind == "number":
        return to_numbers(cells, decimal_comma)
    if kind == "integer":
        return _to_integers(cells, decimal_comma)
    if kind == "text":
        text = _trimmed(cells)
        return pc.if_else(pc.equal(text, ""), _NO_TEXT, text)
    text = _present(cells)
    if kind == "id":
        if not any(pc.any(pc.match_substring(text, zero)).as_py() for zero in (".0", ",0")):
            return text
        return pc.replace_substring_regex(text, r"^(\d+)[.,]0+$", r"\1")
    lower = pc.ascii_lower(text)
    is_true = pc.is_in(lower, pa.array(_TRUE))
    is_known = pc.is_in(lower, pa.array([*_TRUE, *_FALSE, None]))
    refuse(text, pc.invert(is_known), "is neither true nor false. Write True or False")
    return pc.if_else(text.is_valid(), is_true, None)


def to_numbers(cells: pa.Array, decimal_comma: bool) -> pa.Array:
    """Finite doubles, and NULL for the missing."""
    if pa.types.is_string(cells.type):
        numbers = _parse(cells, decimal_comma)
    else:
        numbers = cells.cast(pa.float64(), safe=False)
    refuse(cells, pc.is_inf(numbers), "is infinite. Leave the cell blank if the value is unknown")
    return pc.if_else(pc.is_nan(numbers), None, numbers)


def refuse(cells: pa.Array, is_bad: pa.Array, problem: str) -> None:
    index = pc.index(is_bad, True).as_py()
    if index >= 0:
        raise CellError(index, str(cells[index].as_py()), problem)


def _trimmed(cells: pa.Array) -> pa.Array:
    text = cells.cast(pa.string())
    if not pc.all(pc.string_is_ascii(text), min_count=0).as_py():
        # Pasted from a web page, it would make a second subtype that looks like the first.
        text = pc.replace_substring(text, "\N{NO-BREAK SPACE}", " ")
    return pc.utf8_trim_whitespace(text)


def _present(cells: pa.Array) -> pa.Array:
    text = _trimmed(cells)
    return pc.if_else(pc.is_in(pc.ascii_lower(text), pa.array(MISSING_WORDS)), _NO_TEXT, text)


def _parse(cells: pa.Array, decimal_comma: bool) -> pa.Array:
    if not decimal_comma:
        # A cast that fails is slow, so the first cells show whether the column is clean.
        with suppress(pa.ArrowInvalid):
            cells[:_TRIAL_CELLS].cast(pa.float64())
            return cells.cast(pa.float64())
        with suppress(pa.ArrowInvalid):
            return _present(cells).cast(pa.float64())
    return _with_points(_present(cells), decimal_comma).cast(pa.float64())


def _to_integers(cells: pa.Array, decimal_comma: bool) -> pa.Array:
    numbers = to_numbers(cells, decimal_comma)
    refuse(cells, pc.not_equal(pc.floor(numbers), numbers), "is not a whole number")
    refuse(cells, pc.greater_equal(pc.abs(numbers), _LARGEST_EXACT_INTEGER), "is too large")
    return numbers.cast(pa.int64())


def _with_points(text: pa.Array, decimal_comma: bool) -> pa.Array:
    """Rewrite decimal commas, and refuse what is no number or could be two."""
    text = pc.replace_substring(text, "\N{MINUS SIGN}", "-")

    def like(pattern: str) -> pa.Array:
        return pc.match_substring_regex(text, pattern)

    is_other = pc.invert(like(_NUMBER + r"|(?i:^[-+]?inf(inity)?$)"))
    if pc.any(is_other).as_py():
        grouped = "has thousands separators. Save numbers without them"
        refuse(text, pc.and_(is_other, like(_GROUPED)), grouped)
        refuse(text, is_other, "is not a number. Correct it, or leave the cell blank")
    is_unclear, is_decimal = {}, {}
    for mark in ",.":
        is_unclear[mark] = like(rf"^[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}$")
        is_clear = pc.and_not(pc.match_substring(text, mark), is_unclear[mark])
        is_decimal[mark] = bool(pc.any(is_clear).as_py())
    # `1,234` and `1.234` are read by the company that they keep.
    unclear = (
        "is ambiguous: the mark may be a decimal mark or a thousands separator. "
        "Save numbers with a decimal point and no thousands separators"
    )
    if not is_decimal[","] and (is_decimal["."] or not decimal_comma):
        refuse(text, is_unclear[","], unclear)
    if not is_decimal["."] and (is_decimal[","] or decimal_comma):
        refuse(text, is_unclear["."], unclear)
    return pc.replace_substring(text, ",", ".")
