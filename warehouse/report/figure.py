"""One look for every figure, and the step from a drawing to an image in a page."""

import base64
import io
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
)
GREY, INK = "#9aa0a6", "#202124"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, "#b8a800")
MARKERS = "os^Dv"
STYLE: Any = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "svg.fonttype": "none",
    "svg.hashsalt": "oncomart",
    # A name with two dollar signs is no formula.
    "text.parse_math": False,
}
WIDE, HALF = 9.6, 4.7


@dataclass(frozen=True)
class Plot:
    title: str
    reading: str
    """One line that says what the figure shows for this release."""
    figure: Figure


@dataclass(frozen=True)
class Picture:
    title: str
    reading: str
    source: str
    is_wide: bool


def panels(
    columns: int = 1, rows: int = 1, *, width: float, height: float, **options: Any
) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(width, height))
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def category_style(index: int) -> dict[str, Any]:
    colour, marker = PALETTE[index % len(PALETTE)], MARKERS[index // len(PALETTE) % len(MARKERS)]
    return {"color": colour, "marker": marker}


def draw(plotters: Iterable[Callable[..., Plot | None]], *arguments: object) -> list[Picture]:
    """A plotter whose tables are empty returns None, and is left out."""
    pictures = []
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        for plotter in plotters:
            if plot := plotter(*arguments):
                svg = io.BytesIO()
                plot.figure.savefig(svg, format="svg", dpi=200, metadata={"Date": None})
                source = f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
                pictures.append(
                    Picture(plot.title, plot.reading, source, plot.figure.get_figwidth() > HALF)
                )
    return pictures
