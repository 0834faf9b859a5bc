"""Finds the type of a column from its cells, where no role says what the column holds."""

from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.tables.cells import (
    CLINICAL_MARKS,
    MISSING_WORDS,
    CellError,
    convert,
)
from oncomart.warehouse.readers.tables.layout import Peek

_SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!")
NEVER_VALUES = (*CLINICAL_MARKS, *_SPREADSHEET_ERRORS, "na", "nan", "n/a", "<na>", "null", r"\n")
"""These marks are missing values even among text, where `none` or `-` can be a finding."""
NO_VALUES = (
    *NEVER_VALUES,
    *MISSING_WORDS,
    *("--", "---", "\N{EN DASH}", "\N{EM DASH}", "?", "nd", "n.d.", "n.a.", "missing", "unknown"),
    *("not available", "not applicable", "not reported", "not evaluated", "not done", "pending"),
)
"""These marks are missing values among numbers, dates, and true and false."""

# `007` and a barcode of more than 15 digits are not numbers.
_SIGN, _DIGITS = r"[-+\x{2212}]?", r"(0|[1-9]\d{0,14})"
_SPACER = r"[ '\x{2019}\x{2009}\x{202f}]"
_WHOLE = rf"({_DIGITS}|[1-9]\d{{0,2}}({_SPACER}\d{{3}}){{1,4}})"
_GROUPED = r"[1-9]\d{0,2}((,\d{3})+(\.\d+)?|(\.\d{3})+(,\d+)?)"
_DAY, _MONTH, _YEAR = r"(0?[1-9]|[12]\d|3[01])", r"(0?[1-9]|1[0-2])", r"([12]\d{3})"
# Each way to write a date, and how its three parts make an ISO date.
DATES = {
    "year first": (rf"(\d{{4}})[-/]{_MONTH}[-/]{_DAY}", r"\1-\2-\3"),
    "day first": (rf"{_DAY}[-/.]{_MONTH}[-/.]{_YEAR}", r"\3-\2-\1"),
    "month first": (rf"{_MONTH}[-/]{_DAY}[-/]{_YEAR}", r"\3-\1-\2"),
}
# A column has the first of these kinds that all of its cells fit.
PATTERNS = {
    "integer": rf"[-+]?{_WHOLE}",
    "thousands": rf"[-+]?({_WHOLE}|[1-9]\d{{0,2}},\d{{3}})",
    "number": rf"{_SIGN}(({_WHOLE}([.,]\d+|\.)?|\.\d+)(e[-+]?\d+)?|{_GROUPED})",
    "flag": "true|false",
    **{order: pattern for order, (pattern, _) in DATES.items()},
}
TYPES = {"integer": "int64", "thousands": "int64", "number": "double", "flag": "bool"}
TYPES |= dict.fromkeys(DATES, "date32")
_LIKE_A_NUMBER = (
    rf"[<>\x{{2264}}\x{{2265}}~$\x{{a3}}\x{{20ac}}]?=? ?({PATTERNS['number']}) ?[%+\x{{20ac}}]?"
)
# A column of chromosomes or of codes is text, although most of its cells are numbers.
_LIKE_A_NAME = r"x|y|mt?|0\d+|\d{16,}"
# `19,21` could be a list of two exons. `0,5`, `-1,5`, `2,05` and `1,5e3` could not.
_PAIR, _THOUSANDS = r"[1-9]\d*,[1-9]\d*", r"[-+]?[1-9]\d{0,2},\d{3}"

MIXED = "a column has numbers among other text, so it is text and does not sort as numbers"
PAIRS = "a column's commas could be decimal marks or could separate a list, so it is text"
UNORDERED = "a column's dates could have the day or the month first, so it is text"


@dataclass
class ColumnSurvey:
    """What the cells of one column have shown so far. The counts are of distinct cells."""

    fitting: list[str] = field(default_factory=lambda: list(PATTERNS))
    n_cells: int = 0
    n_like_numbers: int = 0
    n_like_names: int = 0
    has_four_digits: bool = False
    has_pairs: bool = False
    has_falling_pair: bool = False
    has_decimal_comma: bool = False

    def add(self, text: pa.Array) -> None:
        cells = without(pc.utf8_lower(text.unique()), NO_VALUES).drop_null()
        self.fitting = [kind for kind in self.fitting if not _fit(cells, kind).false_count]
        self.n_cells += len(cells)
        if "number" not in self.fitting:
            self.n_like_numbers += _match(cells, _LIKE_A_NUMBER).true_count
            self.n_like_names += _match(cells, _LIKE_A_NAME).true_count
            return
        self.n_like_numbers += len(cells)
        self.has_four_digits |= bool(_match(cells, r"[-+]?\d{4,}").true_count)
        cells = cells.filter(pc.match_substring(cells, ","))
        cells = cells.filter(pc.invert(_match(cells, _THOUSANDS)))
        pairs = [cell.split(",") for cell in cells.filter(_match(cells, _PAIR)).tolist()]
        self.has_pairs |= bool(pairs)
        self.has_falling_pair |= any(int(first) >= int(second) for first, second in pairs)
        self.has_decimal_comma |= len(pairs) < len(cells)

    def verdict(self, layout: Peek) -> tuple[str, str | None]:
        """The column's kind, and a warning if it is text that a user could take for more."""
        if not self.n_cells:
            return "text", None
        if not self.fitting:
            is_names = self.n_like_numbers + self.n_like_names == self.n_cells
            is_mixed = 2 * self.n_like_numbers >= self.n_cells
            return "text", MIXED if is_mixed and not (self.n_like_names and is_names) else None
        if self.fitting == ["day first", "month first"]:
            return "text", UNORDERED
        is_settled = layout.decimal_comma and (layout.delimiter == ";" or self.has_falling_pair)
        if self.has_pairs and not (self.has_decimal_comma or is_settled):
            return "text", PAIRS
        # `18,658` has a thousands separator if it stands among whole numbers such as `20958`.
        if self.fitting[0] == "thousands" and (layout.decimal_comma or not self.has_four_digits):
            return "number", None
        return self.fitting[0], None


def typed(text: pa.Array, kind: str, decimal_comma: bool) -> pa.Array:
    """The cells as the kind that a survey found. A `name` is text in which `NA` is a value."""
    if kind in ("name", "text"):
        return without(text, NEVER_VALUES) if kind == "text" else text
    cells = without(text, NO_VALUES)
    if kind in DATES:
        return _dates(cells, *DATES[kind])
    if kind == "flag":
        return convert(cells, "flag")
    cells = pc.replace_substring_regex(
        cells, f"{_SPACER}|," if kind == "thousands" else _SPACER, ""
    )
    return convert(cells, "number" if kind == "number" else "integer", decimal_comma)


def without(text: pa.Array, marks: tuple[str, ...]) -> pa.Array:
    return pc.if_else(pc.is_in(pc.ascii_lower(text), pa.array(marks)), None, text)


def _dates(cells: pa.Array, pattern: str, order: str) -> pa.Array:
    iso = pc.replace_substring_regex(cells, f"^{pattern}$", order)
    iso = pc.replace_substring_regex(iso, r"-(\d)\b", r"-0\1")
    try:
        return iso.cast("date32")
    except pa.ArrowInvalid as error:
        at = next(at for at, day in enumerate(iso.tolist()) if day and day in str(error))
        raise CellError(at, cells[at].as_py(), "is not in the calendar") from error


def _fit(cells: pa.Array, kind: str) -> pa.Array:
    return _match(cells, PATTERNS[kind])


def _match(cells: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(cells, f"^({pattern})$")
