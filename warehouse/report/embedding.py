"""Turns figures and tables into the JSON that a page carries."""

import base64
import gzip
import json
import math
from decimal import Decimal
from typing import Any

from markupsafe import Markup

from oncomart.warehouse.report.parts import Figure, Table
from oncomart.warehouse.report.queries import Row
from oncomart.warehouse.results import printable


def as_json(value: object) -> Markup:
    """For a script element, which `<` could end."""
    text = json.dumps(_plain(value), separators=(",", ":"))
    return Markup(text.replace("<", r"\u003c"))


def zipped(value: object) -> Row:
    """For bulky data. The page's `unzipped` reads it."""
    text = json.dumps(value, separators=(",", ":"))
    return {"gzip": base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()}


def _plain(value: Any) -> Any:
    """With six digits to a number, and no character that a saved SVG may not hold."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float | Decimal):
        return float(f"{value:.6g}") if math.isfinite(value) else None
    if isinstance(value, str):
        return "\n".join(map(printable, value.split("\n"))) if "\n" in value else printable(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Figure):
        # As pairs, since JavaScript moves keys that look like numbers to the front.
        value = vars(value) | {"legend": list(value.legend.items())}
    elif isinstance(value, Table):
        value = vars(value) | {"columns": list(map(_packed, value.columns))}
    return {key: _plain(item) for key, item in value.items()}


def _packed(column: Row) -> Row:
    """A column that repeats itself holds each value once, and then their places."""
    places = {value: place for place, value in enumerate(dict.fromkeys(column["values"]))}
    if len(places) > len(column["values"]) / 4:
        return column
    return column | {"levels": list(places), "values": [places[v] for v in column["values"]]}
