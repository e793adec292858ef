"""The report's charts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray._batch.report.blocks import Plot
from affray._batch.report.canvas import BLUE, GREY, INK, LONGEST_LABEL, PALETTE, RED, label, plot, ticker, whole_ticks
from affray._batch.report.losses import DIE, DYING, FALL, WENT_DOWN, histogram
from affray._batch.report.text import DRAWS
from affray._batch.statistics.intervals import Estimate, is_clear
from affray._batch.statistics.losses import Losses
from affray._batch.statistics.summary import Simulation
from affray._batch.studies.balance import MEASURES, Balance
from affray._batch.studies.sweep import Sweep, label_of
from affray._batch.studies.tournament import Tournament
from affray._batch.studies.weights import Weights

FATES = {WENT_DOWN: PALETTE["cyan"], FALL: PALETTE["yellow"], DIE: INK, DYING: PALETTE["purple"]}
MOST_TICKS = 16
MOST_BARS = 13


def rates_plot(result: Simulation) -> Plot:
    return plot("Win rates, with 95% intervals.", 0.9 + 0.4 * (len(result.teams) + 1), _rates, result)


def losses_plot(teams: Mapping[str, Losses]) -> Plot:
    return plot("How many creatures a battle costs each team.", 0.4 + 3 * ((len(teams) + 1) // 2), _losses, teams)


def rounds_plot(result: Simulation) -> Plot:
    return plot("How long the battles lasted.", 2.4, _rounds, result)


def each_ai_plot(runs: Mapping[str, Simulation]) -> Plot:
    height = 0.9 + len(runs) * (0.15 + 0.2 * len(next(iter(runs.values())).teams))
    return plot("Win rates under each AI, with 95% intervals.", height, _each_ai, runs)


def ratings_plot(result: Tournament) -> Plot:
    return plot("Elo ratings, with 95% intervals.", 0.9 + 0.35 * len(result.ratings), _ratings, result.ratings)


def study_plots(result: Sweep | Weights | Balance) -> Iterator[Plot]:
    if isinstance(result, Sweep) and len(result.axes) == 1:
        yield plot("How the win rates change.", 4.2, _curves, result)
    elif isinstance(result, Sweep):
        for team in result.points[0].simulation.teams:
            yield plot(f"The win rate of {team}.", 4.6, _grid, result, team)
    elif isinstance(result, Weights):
        caption = f"What each step is worth to {result.team}, with 95% intervals. Grey bars have no clear effect."
        yield plot(caption, 1.0 + 0.3 * len(result.stats), _worth, result)
    else:
        yield plot("The values that the search tried, and the two that were checked.", 4.0, _probes, result)


def _rates(canvas: Any, result: Simulation) -> None:
    axes = canvas.subplots()
    rates = [Estimate(team.win_rate, *team.interval) for team in result.teams.values()]
    rates.append(Estimate(result.draw_rate, *result.draw_interval))
    _bars(axes, [*result.teams, DRAWS], rates, [*_colours(list(result.teams)), GREY])
    for row, rate in enumerate(rates):
        axes.annotate(f"{rate.value:.1%}", (rate.high, row), (6, 0), textcoords="offset points", va="center")
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(ticker.PercentFormatter(1))


def _each_ai(canvas: Any, runs: Mapping[str, Simulation]) -> None:
    axes, teams = canvas.subplots(), list(next(iter(runs.values())).teams)
    height, bars = 0.8 / len(teams), []
    for place, (team, shade) in enumerate(zip(teams, _colours(teams), strict=True)):
        rates = [Estimate(run.teams[team].win_rate, *run.teams[team].interval) for run in runs.values()]
        rows = np.arange(len(runs)) + (place + 0.5) * height - 0.4
        bars.append(axes.barh(rows, _values(rates), height, xerr=_errors(rates), color=shade, ecolor=INK, capsize=2))
    canvas.legend(bars, list(map(label, teams)), loc="outside right upper")
    axes.set_yticks(range(len(runs)), list(runs))
    axes.set(xlim=(0, 1), ylim=(len(runs) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.grid(axis="x")


def _ratings(canvas: Any, ratings: Mapping[str, Estimate]) -> None:
    axes, rows, estimates = canvas.subplots(), range(len(ratings)), list(ratings.values())
    axes.errorbar(_values(estimates), rows, xerr=_errors(estimates), fmt="o", color=BLUE, capsize=4)
    axes.set_yticks(rows, list(map(label, ratings)))
    axes.set(xlabel="Elo", ylim=(len(ratings) - 0.4, -0.6))
    axes.grid()


def _rounds(canvas: Any, result: Simulation) -> None:
    axes, rounds = canvas.subplots(), result.rounds
    stride = (rounds.max - rounds.min) // 60 + 1
    edges = np.arange(rounds.min, rounds.max + stride + 1, stride) - 0.5
    shares = [count / result.battles for count in rounds.counts.values()]
    axes.hist(list(rounds.counts), edges, weights=shares, color=BLUE, rwidth=0.88)
    axes.set(xlabel="rounds", ylabel="share of battles")
    whole_ticks(axes.xaxis)
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.grid(axis="y")


def _losses(canvas: Any, teams: Mapping[str, Losses]) -> None:
    panels = canvas.subplots((len(teams) + 1) // 2, min(2, len(teams)), squeeze=False).ravel()
    keys = {}
    for axes, (name, losses) in zip(panels, teams.items(), strict=False):
        labels, shares = histogram(losses, MOST_BARS)
        width = 0.84 / len(shares)
        for place, (fate, heights) in enumerate(shares.items()):
            middles = np.arange(len(labels)) + (place + 0.5) * width - 0.42
            keys[fate] = axes.bar(middles, heights, width, color=FATES[fate])
        is_crowded = len(labels) * max(map(len, labels)) > 40
        axes.set_xticks(range(len(labels)), labels, **({"rotation": 50, "ha": "right"} if is_crowded else {}))
        axes.set(title=label(name), xlabel=f"creatures, of {losses.fielded:,}", ylabel="share of battles")
        axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        axes.grid(axis="y")
    for axes in panels[len(teams) :]:
        axes.set_visible(False)
    fates = [fate for fate in FATES if fate in keys]
    canvas.legend([keys[fate] for fate in fates], fates, loc="outside upper center", ncols=len(fates))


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
    canvas.legend(lines, list(map(label, names)), loc="outside right upper")
    _rate_axes(axes, path, "win rate")


def _grid(canvas: Any, result: Sweep, team: str) -> None:
    axes = canvas.subplots()
    (down, rows), (across, columns) = result.axes.items()
    rates = np.reshape([point.simulation.teams[team].win_rate for point in result.points], (len(rows), len(columns)))
    image = axes.imshow(rates, cmap="PuOr", vmin=0, vmax=1, aspect="auto", origin="lower", interpolation="none")
    _name_ticks(axes.xaxis, columns)
    _name_ticks(axes.yaxis, rows)
    axes.set(xlabel=label(across, 90), ylabel=label(down, 50))
    if max(rates.shape) <= MOST_TICKS:
        for (row, column), rate in np.ndenumerate(rates):
            axes.text(column, row, f"{rate:.0%}", ha="center", va="center", color=INK if 0.2 < rate < 0.8 else "white")
    canvas.colorbar(image, format=ticker.PercentFormatter(1), label=f"win rate of {label(team)}")


def _worth(canvas: Any, result: Weights) -> None:
    names = [f"{label(each.stat)} {each.step:+}" for each in result.stats]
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
    _rate_axes(axes, result.path, f"{MEASURES[result.measure]} of {label(result.team)}")


def _bars(axes: Any, names: Sequence[str], estimates: Sequence[Estimate], shades: Sequence[str]) -> None:
    rows = range(len(names))
    axes.barh(rows, _values(estimates), 0.68, xerr=_errors(estimates), color=shades, ecolor=INK, capsize=3)
    axes.set_yticks(rows, [label(name, LONGEST_LABEL + 10) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(axis="x")


def _rate_axes(axes: Any, path: str, measure: str) -> None:
    axes.set(xlabel=label(path, 90), ylabel=measure, ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.grid()


def _places(axes: Any, values: Sequence[Any]) -> NDArray[np.int64]:
    """Numbers stand at their own place on the x axis, and other values evenly apart."""
    if all(type(value) is int for value in values):
        whole_ticks(axes.xaxis)
        return np.array(values)
    _name_ticks(axes.xaxis, values)
    return np.arange(len(values))


def _name_ticks(axis: Any, values: Sequence[Any]) -> None:
    shown = range(0, len(values), (len(values) - 1) // MOST_TICKS + 1)
    labels = [label(label_of(values[index]), 24) for index in shown]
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
