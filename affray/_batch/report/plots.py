"""The report's plots, as SVG."""

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray._batch.report.text import DRAWS, Reportable, is_clear
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.summary import Simulation
from affray._batch.studies.balance import MEASURES, Balance
from affray._batch.studies.sweep import Sweep, label_of
from affray._batch.studies.weights import Weights
from affray._compile import compile_scenario
from affray._extras import require
from affray._spec.names import printable
from affray.fastcore.core import Ground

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
GROUNDS = {
    Ground.OPEN: "#f6f4ee",
    Ground.WALL: "#4a4f57",
    Ground.DIFFICULT: "#cdd6b4",
    Ground.WATER: "#b9d9ee",
    Ground.GLASS: "#8fd3c9",
    Ground.SMOKE: "#c9c9cf",
    Ground.LOW_COVER: "#b89b6a",
}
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
MOST_DRAWN_CELLS = 4_000  # A larger map is an image, and not a shape for each cell.
MOST_PIXELS = 600  # Along that image's side.
MOST_TICKS = 16
LONGEST_LABEL = 40


class Plot(NamedTuple):
    caption: str
    svg: bytes


def plots_of(result: Reportable) -> Iterator[Plot]:
    if isinstance(result, Simulation):
        yield _plot("Win rates, with 95% intervals.", 0.9 + 0.4 * (len(result.teams) + 1), _rates, result)
        yield _plot("How long the battles lasted.", 2.4, _rounds, result)
        if result.fell.any():
            width, height = result.fell.shape[1], len(result.fell)
            yield _plot("Where creatures fell.", min(max(7.2 * height / width + 1, 2.6), 8), _map, result)
    elif isinstance(result, Sweep) and len(result.axes) == 1:
        yield _plot("How the win rates change.", 4.2, _curves, result)
    elif isinstance(result, Sweep):
        for team in result.points[0].simulation.teams:
            yield _plot(f"The win rate of {team}.", 4.6, _grid, result, team)
    elif isinstance(result, Weights):
        caption = f"What each step is worth to {result.team}, with 95% intervals. Grey bars have no clear effect."
        yield _plot(caption, 1.0 + 0.3 * len(result.stats), _worth, result)
    else:
        yield _plot("The values that the search tried, and the two that were checked.", 4.0, _probes, result)


def _plot(caption: str, height: float, draw: Callable[..., None], *subject: object) -> Plot:
    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas = figure.Figure(figsize=(WIDTH, height), layout="constrained")
        draw(canvas, *subject)
        stream = io.BytesIO()
        canvas.savefig(stream, format="svg", metadata={"Date": None, "Creator": None, "Type": None, "Format": None})
    return Plot(caption, stream.getvalue())


def _rates(canvas: Any, result: Simulation) -> None:
    axes = canvas.subplots()
    rates = [Estimate(team.win_rate, *team.interval) for team in result.teams.values()]
    rates.append(Estimate(result.draw_rate, *result.draw_interval))
    _bars(axes, [*result.teams, DRAWS], rates, [*_colours(list(result.teams)), GREY])
    for row, rate in enumerate(rates):
        axes.annotate(f"{rate.value:.1%}", (rate.high, row), (6, 0), textcoords="offset points", va="center")
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(ticker.PercentFormatter(1))


def _rounds(canvas: Any, result: Simulation) -> None:
    axes, rounds = canvas.subplots(), result.rounds
    stride = (rounds.max - rounds.min) // 60 + 1
    edges = np.arange(rounds.min, rounds.max + stride + 1, stride) - 0.5
    shares = [count / result.battles for count in rounds.counts.values()]
    axes.hist(list(rounds.counts), edges, weights=shares, color=BLUE, rwidth=0.88)
    axes.set(xlabel="rounds", ylabel="share of battles")
    _whole_ticks(axes.xaxis)
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.grid(axis="y")


def _map(canvas: Any, result: Simulation) -> None:
    axes, compiled = canvas.subplots(), compile_scenario(result.scenario)
    width, height = compiled.scenario.map.width, compiled.scenario.map.height
    ground = np.frombuffer(compiled.terrain.ground(), np.uint8).reshape(height, width)
    stride = (max(ground.shape) - 1) // MOST_PIXELS + 1
    fell = _block_means(result.fell, stride) / result.battles
    heat = colors.LinearSegmentedColormap.from_list("fell", ["#fde3b8", "#f08a3c", "#c2251d", "#5c0a26"])
    scale = colors.PowerNorm(0.6, 0, fell.max())
    base = colors.to_rgba_array(list(GROUNDS.values()))[ground[::stride, ::stride]]
    if ground.size <= MOST_DRAWN_CELLS:
        hexes = compiled.scenario.rules.grid == "hex"
        cells, marks = _outlines(height, width, hexes, 1.0), _outlines(height, width, hexes, 0.72)
        fallen = fell.ravel() > 0
        axes.add_collection(collections.PolyCollection(cells, fc=base.reshape(-1, 4), ec="white", lw=0.4))
        axes.add_collection(collections.PolyCollection(marks[fallen], fc=heat(scale(fell.ravel()[fallen]))))
        axes.set(xlim=(cells[..., 0].min(), cells[..., 0].max()), ylim=(cells[..., 1].max(), cells[..., 1].min()))
        axes.set_aspect(np.sqrt(3) / 2 if hexes else 1)
    else:
        image = np.where(fell[..., None] > 0, heat(scale(fell)), base)
        axes.imshow(image, extent=(-0.5, width - 0.5, height - 0.5, -0.5), interpolation="none")
    _whole_ticks(axes.xaxis)
    _whole_ticks(axes.yaxis)
    axes.spines[:].set_visible(False)
    canvas.colorbar(matplotlib.cm.ScalarMappable(scale, heat), ax=axes, label="fallen in a cell, a battle", shrink=0.8)
    kinds = [Ground(kind) for kind in np.unique(ground).tolist() if kind != Ground.OPEN]
    if kinds:
        keys = [patches.Patch(color=GROUNDS[kind]) for kind in kinds]
        names = [kind.name.lower().replace("_", " ") for kind in kinds]
        canvas.legend(keys, names, loc="outside lower center", ncols=len(kinds))


def _outlines(height: int, width: int, hexes: bool, size: float) -> NDArray[np.float64]:
    """The corners of each cell, row by row. Odd rows of hexes lie half a cell to the right."""
    square = [(-1 / 2, -1 / 2), (1 / 2, -1 / 2), (1 / 2, 1 / 2), (-1 / 2, 1 / 2)]
    hexagon = [(0, -2 / 3), (1 / 2, -1 / 3), (1 / 2, 1 / 3), (0, 2 / 3), (-1 / 2, 1 / 3), (-1 / 2, -1 / 3)]
    y, x = np.indices((height, width)).reshape(2, -1)
    centres = np.stack([x + hexes * (y % 2) / 2, y], axis=1)
    corners: NDArray[np.float64] = centres[:, None] + size * np.array(hexagon if hexes else square)
    return corners


def _block_means(counts: NDArray[np.int64], side: int) -> NDArray[np.float64]:
    for axis, length in enumerate(counts.shape):
        counts = np.add.reduceat(counts, np.arange(0, length, side), axis)
    return counts / side**2


def _curves(canvas: Any, result: Sweep) -> None:
    axes = canvas.subplots()
    [(path, values)] = result.axes.items()
    runs = [point.simulation for point in result.points]
    series = [[Estimate(run.teams[name].win_rate, *run.teams[name].interval) for run in runs] for name in runs[0].teams]
    names, shades = list(runs[0].teams), _colours(list(runs[0].teams))
    if any(run.draws for run in runs):
        series.append([Estimate(run.draw_rate, *run.draw_interval) for run in runs])
        names, shades = [*names, DRAWS], [*shades, GREY]
    places = _places(axes, values)
    order = np.argsort(places)
    lines = []
    for rates, shade in zip(series, shades, strict=True):
        ranked = [rates[index] for index in order]
        lines.append(axes.errorbar(places[order], _values(ranked), _errors(ranked), color=shade, marker="o", ms=4))
    canvas.legend(lines, list(map(_label, names)), loc="outside right upper")
    _rate_axes(axes, path, "win rate")


def _grid(canvas: Any, result: Sweep, team: str) -> None:
    axes = canvas.subplots()
    (down, rows), (across, columns) = result.axes.items()
    rates = np.reshape([point.simulation.teams[team].win_rate for point in result.points], (len(rows), len(columns)))
    image = axes.imshow(rates, cmap="PuOr", vmin=0, vmax=1, aspect="auto", origin="lower", interpolation="none")
    _name_ticks(axes.xaxis, columns)
    _name_ticks(axes.yaxis, rows)
    axes.set(xlabel=_label(across, 90), ylabel=_label(down, 50))
    if max(rates.shape) <= MOST_TICKS:
        for (row, column), rate in np.ndenumerate(rates):
            axes.text(column, row, f"{rate:.0%}", ha="center", va="center", color=INK if 0.2 < rate < 0.8 else "white")
    canvas.colorbar(image, format=ticker.PercentFormatter(1), label=f"win rate of {_label(team)}")


def _worth(canvas: Any, result: Weights) -> None:
    names = [f"{_label(each.stat)} {each.step:+}" for each in result.stats]
    titles = {"win_rate": "change in win rate", "margin": "change in margin"}
    for axes, (measure, title) in zip(canvas.subplots(1, 2, sharey=True), titles.items(), strict=True):
        changes = [getattr(each, measure) for each in result.stats]
        shades = [(RED if change.value < 0 else BLUE) if is_clear(change) else GREY for change in changes]
        _bars(axes, names, changes, shades)
        axes.axvline(0, color=INK, lw=0.8)
        axes.set_xlabel(title)
        if measure == "win_rate":
            axes.xaxis.set_major_formatter(ticker.PercentFormatter(1))


def _probes(canvas: Any, result: Balance) -> None:
    axes = canvas.subplots()
    values = [probe.value for probe in result.probes]
    values += [probe.value for probe in result.bracket if probe.value not in values]
    place_of = dict(zip(values, _places(axes, values), strict=True))
    keys = []
    for probes, look in ((result.probes, {"color": GREY}), (result.bracket, {"color": BLUE, "ms": 8})):
        rates = [probe.rate for probe in probes]
        places = [place_of[probe.value] for probe in probes]
        keys.append(axes.errorbar(places, _values(rates), _errors(rates), fmt="o", **look))
    keys.append(axes.axhline(result.target, color=RED, ls="--", lw=1))
    canvas.legend(keys, ["search", "check", "target"], loc="outside right upper")
    _rate_axes(axes, result.path, f"{MEASURES[result.measure]} of {_label(result.team)}")


def _bars(axes: Any, names: Sequence[str], estimates: Sequence[Estimate], shades: Sequence[str]) -> None:
    rows = range(len(names))
    axes.barh(rows, _values(estimates), 0.68, xerr=_errors(estimates), color=shades, ecolor=INK, capsize=3)
    axes.set_yticks(rows, [_label(name, LONGEST_LABEL + 10) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(axis="x")


def _rate_axes(axes: Any, path: str, measure: str) -> None:
    axes.set(xlabel=_label(path, 90), ylabel=measure, ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.grid()


def _places(axes: Any, values: Sequence[Any]) -> NDArray[np.int64]:
    """Numbers stand at their own place on the x axis, and other values evenly apart."""
    if all(type(value) is int for value in values):
        _whole_ticks(axes.xaxis)
        return np.array(values)
    _name_ticks(axes.xaxis, values)
    return np.arange(len(values))


def _name_ticks(axis: Any, values: Sequence[Any]) -> None:
    shown = range(0, len(values), (len(values) - 1) // MOST_TICKS + 1)
    labels = [_label(label_of(values[index]), 24) for index in shown]
    is_crowded = axis.axis_name == "x" and len(labels) * max(map(len, labels)) > 70
    axis.set_ticks(shown, labels, **({"rotation": 30, "ha": "right"} if is_crowded else {}))


def _values(estimates: Sequence[Estimate]) -> list[float]:
    return [each.value for each in estimates]


def _errors(estimates: Sequence[Estimate]) -> NDArray[np.float64]:
    """Below and above. The mean of one battle has no interval to draw."""
    reaches = np.array([[each.value - each.low, each.high - each.value] for each in estimates]).T
    finite: NDArray[np.float64] = np.nan_to_num(reaches.clip(0), posinf=0)
    return finite


def _colours(teams: Sequence[str]) -> list[str]:
    """A team that is named for a colour gets it."""
    names = [team.lower() for team in teams]
    spare = cycle([shade for name, shade in PALETTE.items() if name not in names] or [INK])
    return [PALETTE.get(name) or next(spare) for name in names]


def _whole_ticks(axis: Any) -> None:
    axis.set_major_locator(ticker.MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def _label(text: str, longest: int = LONGEST_LABEL) -> str:
    shown = printable(text)
    return shown if len(shown) <= longest else shown[: longest - 1] + "…"
