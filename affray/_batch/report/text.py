"""Results in sentences and tables, which the terminal and the report both show."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.summary import Simulation
from affray._batch.studies.balance import MEASURES, Balance
from affray._batch.studies.sweep import Sweep, label_of
from affray._batch.studies.weights import Weights

Reportable = Simulation | Sweep | Weights | Balance

DRAWS = "(draws)"


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str  # A < or a > for each column; the last serves for the rest.


Paragraph = str | Table


def overview(result: Reportable) -> Iterator[Paragraph]:
    """The answer, in less than a screen for most scenarios."""
    if isinstance(result, Simulation):
        return _simulation(result)
    if isinstance(result, Sweep):
        return _sweep(result)
    return _weights(result) if isinstance(result, Weights) else _balance(result)


def details(result: Simulation) -> Iterator[Paragraph]:
    teams = result.teams.items()
    uses = [
        (team, kind, name, f"{count:.2f}" if count >= 0.005 else "<0.01")
        for team, summary in teams
        for kind, each in summary.kinds.items()
        for name, count in each.uses.items()
    ]
    if uses:
        yield Table(("team", "creature", "weapon, technique or ability", "uses a battle"), _grouped(uses), "<<<>")
    hits = [
        (body, part, f"{count:,}", f"{count / sum(parts.values()):.1%}")
        for body, parts in result.hits_by_part.items()
        for part, count in parts.items()
    ]
    if hits:
        yield Table(("body", "part", "hits", "share"), _grouped(hits), "<<>")


def _simulation(result: Simulation) -> Iterator[Paragraph]:
    played = result.battles - result.resumed
    resumed = f" ({result.resumed:,} of them from the results file)" if result.resumed else ""
    pace = f", {played / result.seconds:,.0f} a second" if played > result.seconds > 0 else ""
    yield f"{_battles(result.battles)}{resumed} of seed {result.seed}, in {result.seconds:.2f} s{pace}."
    teams = result.teams.items()
    rates = []
    for name, team in teams:
        wins = f"{team.wins:,}", f"{team.win_rate:.2%}", _span(*team.interval)
        rates.append((name, *wins, f"{team.no_losses.value:.1%}", f"{team.margin.value:+.3f}"))
    rates.append((DRAWS, f"{result.draws:,}", f"{result.draw_rate:.2%}", _span(*result.draw_interval), "", ""))
    yield Table(("team", "wins", "rate", "95% interval", "no losses", "margin"), rates, "<>")
    kinds = []
    for name, team in teams:
        for kind, each in team.kinds.items():
            damage = f"{each.damage_dealt:.1f}", f"{each.damage_taken:.1f}"
            kinds.append((name, kind, f"{each.count:,}", f"{each.survival:.1%}", *damage, next(iter(each.uses), "")))
    yield Table(("team", "creature", "count", "survive", "dealt", "taken", "most used"), _grouped(kinds), "<<>>>><")
    if named := [f"{name} {rate:.1%}" for _, team in teams for name, rate in team.individuals.items()]:
        yield f"Survival by name: {', '.join(named)}."
    rounds = result.rounds
    yield (
        f"Rounds: {rounds.mean:.1f} on average, from {rounds.min:,} to {rounds.max:,}. "
        f"Endings: {_shares(result.reasons)}."
    )
    notable = {**result.notable, **{f"best for {name}": team.best_battle for name, team in teams}}
    yield f"Battles to watch: {', '.join(f'{name} #{number}' for name, number in notable.items())}."


def _sweep(result: Sweep) -> Iterator[Paragraph]:
    yield (
        f"{len(result.points):,} points, {_battles(result.battles)} each, of seed {result.seed}, in "
        f"{result.seconds:.2f} s. Win rates, with 95% intervals:"
    )
    rows = [
        (
            *map(label_of, point.values.values()),
            *(f"{team.win_rate:.1%} ({_span(*team.interval, 1)})" for team in point.simulation.teams.values()),
            f"{point.simulation.draw_rate:.1%}",
            f"{point.simulation.rounds.mean:.1f}",
        )
        for point in result.points
    ]
    yield Table((*result.axes, *result.points[0].simulation.teams, DRAWS, "rounds"), rows, ">")


def _weights(result: Weights) -> Iterator[Paragraph]:
    team = result.baseline.teams[result.team]
    yield f"{_battles(result.battles)} for each stat, paired, of seed {result.seed}, in {result.seconds:.2f} s."
    yield (
        f"As it is, {result.team} wins {team.win_rate:.1%} ({_span(*team.interval, 1)}) with a margin of "
        f"{team.margin.value:+.3f}. Stats are raised for: {', '.join(result.creatures)}."
    )
    rows = [
        (
            each.stat,
            f"{each.step:+}",
            *_change(each.win_rate, 100, 2),
            *_change(each.margin, 1, 4),
            "" if is_clear(getattr(each, result.ranked_by)) else "no clear effect",
        )
        for each in result.stats
    ]
    yield Table(("stat", "step", "win rate, points", "95% interval", "margin", "95% interval", ""), rows, "<>>>>><")
    if result.ranked_by == "margin":
        yield "The win rate is too lopsided to move much, so the stats are ranked by margin."


def _balance(result: Balance) -> Iterator[Paragraph]:
    rate, measure = result.rate, MEASURES[result.measure]
    yield (
        f"{result.path} = {result.value} gives {result.team} a {measure} of {rate.value:.1%} "
        f"({_span(rate.low, rate.high, 1)}); the target is {100 * result.target:g}%."
    )
    rows = [(str(each.value), f"{each.rate.value:.2%}", _span(*each.rate[1:])) for each in result.bracket]
    yield Table((result.path, measure, "95% interval"), rows, ">")
    searched = sum(probe.battles for probe in result.probes)
    yield (
        f"The search tried {len(result.probes)} values in {_battles(searched)}, and these two were then checked on "
        f"{result.bracket[0].battles:,} others each. Seed {result.seed}, {result.seconds:.2f} s."
    )
    if not result.verified:
        yield "The check puts both values on one side of the target, so the answer is rough: play more battles."


def is_clear(change: Estimate) -> bool:
    return change.low > 0 or change.high < 0


def _battles(count: int) -> str:
    return f"{count:,} battle{'s' * (count != 1)}"


def _span(low: float, high: float, places: int = 2) -> str:
    return f"{100 * low:.{places}f}–{high:.{places}%}"


def _change(change: Estimate, scale: int, places: int) -> tuple[str, str]:
    value, low, high = (f"{scale * each:+.{places}f}" for each in change)
    return value, f"{low} to {high}"


def _shares(counts: Mapping[str, int]) -> str:
    total = sum(counts.values())
    shares = {name: f"{count / total:.1%}" if 2000 * count >= total else "<0.1%" for name, count in counts.items()}
    return ", ".join(f"{name.replace('_', ' ')} {share}" for name, share in shares.items())


def _grouped(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """The rows, with the first two cells left blank where they repeat the row above."""
    shown: list[Sequence[str]] = []
    for above, row in zip([(), *rows], rows, strict=False):
        same = sum(tuple(above[:width]) == tuple(row[:width]) for width in (1, 2))
        shown.append([""] * same + list(row[same:]))
    return shown
