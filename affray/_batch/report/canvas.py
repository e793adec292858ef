"""What all the plots share: matplotlib, a style in which users' text stays text, and the way to SVG."""

import io
import warnings
from collections.abc import Callable
from typing import Any

from affray._batch.report.blocks import Plot
from affray._extras import require
from affray._spec.names import printable

matplotlib = require("matplotlib", "report", "a report")
collections, colors, figure, patches, style, ticker = (
    require(f"matplotlib.{name}", "report", "a report")
    for name in ("collections", "colors", "figure", "patches", "style", "ticker")
)

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = {
    "blue": "#0072b2",
    "red": "#d55e00",
    "green": "#009e73",
    "purple": "#cc79a7",
    "yellow": "#e69f00",
    "cyan": "#56b4e9",
    "black": "#000000",
}
BLUE, RED = PALETTE["blue"], PALETTE["red"]
GREY, INK = "#9aa0a6", "#24292f"
STYLE = {
    "text.parse_math": False,  # Names are text, dollar signs and all.
    "svg.fonttype": "none",  # The browser has more alphabets than matplotlib.
    "svg.hashsalt": "affray",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": "#e8eaed",
    "legend.frameon": False,
}
WIDTH = 9.0  # Inches.
LONGEST_LABEL = 40


def plot(caption: str, height: float, draw: Callable[..., None], *subject: object, dpi: int = 100) -> Plot:
    """`draw` is given a figure, and then the subject. `dpi` is for what is drawn as an image."""
    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas = figure.Figure(figsize=(WIDTH, height), layout="constrained")
        draw(canvas, *subject)
        stream = io.BytesIO()
        canvas.savefig(
            stream, format="svg", dpi=dpi, metadata={"Date": None, "Creator": None, "Type": None, "Format": None}
        )
    return Plot(caption, stream.getvalue())


def whole_ticks(axis: Any) -> None:
    axis.set_major_locator(ticker.MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def label(text: str, longest: int = LONGEST_LABEL) -> str:
    shown = printable(text)
    return shown if len(shown) <= longest else shown[: longest - 1] + "…"
