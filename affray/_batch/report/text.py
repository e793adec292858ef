"""Results in sentences and tables, which the terminal and the report both show."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby

from affray._batch.report.blocks import Paragraph, Table
from affray._batch.report.losses import distributions
from affray._batch.report.numbers import counted, listed, share, span
from affray._batch.statistics.intervals import Estimate, is_clear
from affray._batch.statistics.summary import Simulation
from affray._batch.studies.balance import MEASURES, Balance
from affray._batch.studies.sweep import Sweep, label_of
from affray._batch.studies.weights import Weights
from affray._scenario import resolve

Study = Simulation | Sweep | Weights | Balance  # Of one scenario.

DRAWS = "(draws)"
MOST_NAMED = 100


def overview(result: Study) -> list[Paragraph]:
    """The figures behind the verdict, in about a screen for most scenarios."""
    if isinstance(result, Simulation):
        return [pace(result), rates(result), *distributions(result), *survival(result), lengths(result)]
    if isinstance(result, Sweep):
        return list(_sweep(result))
    return list(_weights(result) if isinstance(result, Weights) else _balance(result))


def pace(result: Simulation) -> str:
    played = result.battles - result.resumed
    resumed = f" ({result.resumed:,} of them from the results file)" if result.resumed else ""
    speed = f", {played / result.seconds:,.0f} a second" if played > result.seconds > 0 else ""
    return f"{counted(result.battles, 'battle')}{resumed} of seed {result.seed}, in {result.seconds:.2f} s{speed}."


def rates(result: Simulation) -> Table:
    rows = []
    for name, team in result.teams.items():
        wins = f"{team.wins:,}", f"{team.win_rate:.2%}", span(*team.interval)
        all_fall = share(team.losses.all_fall.value) if team.losses else "?"
        rows.append((name, *wins, share(team.no_losses.value), all_fall, f"{team.margin.value:+.3f}"))
    rows.append((DRAWS, f"{result.draws:,}", f"{result.draw_rate:.2%}", span(*result.draw_interval), "", "", ""))
    return Table(("team", "wins", "rate", "95% interval", "no losses", "all fall", "margin"), rows, "<>")


def survival(result: Simulation) -> Iterator[Paragraph]:
    teams = result.teams.items()
    kinds, passives = [], resolve(result.scenario).passives
    for name, team in teams:
        for kind, each in team.kinds.items():
            damage = f"{each.damage_dealt:.1f}", f"{each.damage_taken:.1f}"
            most_used = min(each.uses, key=lambda use: use in passives, default="")
            kinds.append((name, kind, f"{each.count:,}", f"{each.survival:.1%}", *damage, most_used))
    yield Table(("team", "creature", "count", "survive", "dealt", "taken", "most used"), _grouped(kinds), "<<>>>><")
    if named := [f"{name} {rate:.1%}" for _, team in teams for name, rate in team.individuals.items()]:
        yield f"Survival by name: {listed(named, MOST_NAMED)}."


def lengths(result: Simulation) -> str:
    rounds = result.rounds
    return (
        f"Rounds: {rounds.mean:.1f} on average, from {rounds.min:,} to {rounds.max:,}. "
        f"Endings: {_shares(result.reasons)}."
    )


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
    if hits and resolve(result.scenario).rules.wounds:
        yield Table(("body", "part", "hits", "share"), _grouped(hits), "<<>")


def _sweep(result: Sweep) -> Iterator[Paragraph]:
    yield (
        f"{len(result.points):,} points, {counted(result.battles, 'battle')} each, of seed {result.seed}, in "
        f"{result.seconds:.2f} s. Win rates, with 95% intervals:"
    )
    rows = [
        (
            *map(label_of, point.values.values()),
            *(f"{team.win_rate:.1%} ({span(*team.interval, 1)})" for team in point.simulation.teams.values()),
            f"{point.simulation.draw_rate:.1%}",
            f"{point.simulation.rounds.mean:.1f}",
        )
        for point in result.points
    ]
    yield Table((*result.axes, *result.points[0].simulation.teams, DRAWS, "rounds"), rows, ">")


def _weights(result: Weights) -> Iterator[Paragraph]:
    team = result.baseline.teams[result.team]
    battles = counted(result.battles, "battle")
    yield f"{battles} for each stat, paired, of seed {result.seed}, in {result.seconds:.2f} s."
    yield (
        f"As it is, {result.team} wins {team.win_rate:.1%} ({span(*team.interval, 1)}) with a margin of "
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
    if result.differences:
        yield from _differences(result)


def _differences(result: Weights) -> Iterator[Paragraph]:
    ranks = range(len(result.stats))
    pairs = dict(zip(combinations(ranks, 2), result.differences, strict=True))
    scale, places, measure = (100, 2, "win rate") if result.ranked_by == "win_rate" else (1, 4, "margin")
    rows = []
    for rank, each in enumerate(result.stats):
        lead = pairs.get((rank, rank + 1))
        alike = [other for other in ranks if other != rank and not pairs[min(rank, other), max(rank, other)].is_clear]
        change = _change(getattr(lead, result.ranked_by), scale, places) if lead else ("", "")
        rows.append((str(rank + 1), each.stat, *change, _runs([other + 1 for other in alike]) or "differs from all"))
    yield (
        f"Do two stats really differ in {measure}? Each pair is compared on the same battles. These intervals allow "
        f"for the {counted(len(pairs), 'pair')}: all hold together 95 times in 100."
    )
    yield Table(("#", "stat", "less the next", "interval", "cannot be told from #"), rows, "><>><")


def _balance(result: Balance) -> Iterator[Paragraph]:
    measure = MEASURES[result.measure]
    rows = [(str(each.value), f"{each.rate.value:.2%}", span(*each.rate[1:])) for each in result.bracket]
    yield Table((result.path, measure, "95% interval"), rows, ">")
    searched = counted(sum(probe.battles for probe in result.probes), "battle")
    yield (
        f"The search tried {len(result.probes)} values in {searched}, and these two were then checked on "
        f"{result.bracket[0].battles:,} others each. Seed {result.seed}, {result.seconds:.2f} s."
    )
    if not result.verified:
        yield "The check puts both values on one side of the target, so the answer is rough: play more battles."


def _runs(numbers: Sequence[int]) -> str:
    """Such as "1, 3–5"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _change(change: Estimate, scale: int, places: int) -> tuple[str, str]:
    value, low, high = (f"{scale * each:+.{places}f}" for each in change)
    return value, f"{low} to {high}"


def _shares(counts: Mapping[str, int]) -> str:
    total = sum(counts.values())
    return ", ".join(f"{name.replace('_', ' ')} {share(count / total)}" for name, count in counts.items())


def _grouped(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """The rows, with the first two cells left blank where they repeat the row above."""
    shown: list[Sequence[str]] = []
    for above, row in zip([(), *rows], rows, strict=False):
        same = sum(tuple(above[:width]) == tuple(row[:width]) for width in (1, 2))
        shown.append([""] * same + list(row[same:]))
    return shown
