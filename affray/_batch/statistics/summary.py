"""What a batch found, in the scenario's own names."""

import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray._batch.origin import Origin
from affray._batch.statistics import intervals
from affray._batch.statistics.chunks import DRAW, Totals
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.losses import Losses, losses_of
from affray._compile import Compiled
from affray._spec.model import FrozenDict
from affray.fastcore.core import Ending
from affray.spec import Scenario
from affray.systems.engine import MARGIN_SCALE

_UNTALLIED = (
    "once a battle spawns a kind of creature that the scenario does not field, the rest of it is missing from "
    "damage, uses, hits and `fell`; rates, rounds, survival and losses are whole"
)


class StudyResult:
    """What a batch function returns. It can become plain data."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """What the command's --json prints."""
        plain: dict[str, Any] = to_plain(self)
        return plain


@dataclass(frozen=True, slots=True)
class KindSummary:
    """One team's creatures of one kind. Damage and uses are for each creature in each battle.

    `count` leaves out those that are summoned; the other figures take them in.
    """

    count: int
    survival: float
    damage_dealt: float
    damage_taken: float
    uses: Mapping[str, float]  # By weapon, technique, ability or triggered passive, the commonest first.


@dataclass(frozen=True, slots=True)
class TeamSummary:
    """How a team fared. Allies share their wins and their margin."""

    wins: int
    win_rate: float
    interval: tuple[float, float]
    no_losses: Estimate  # The chance that none of its creatures falls.
    margin: Estimate  # The share of its side's HP that is left, less that of its enemies': from -1 to 1.
    mean_fallen: float
    best_battle: int  # The one with its greatest margin.
    kinds: Mapping[str, KindSummary]
    individuals: Mapping[str, float]  # The survival of each named unit.
    losses: Losses | None  # None if a results file lacks them, and its battles were not played again.


@dataclass(frozen=True, slots=True)
class Rounds:
    """How long the battles were."""

    mean: float
    median: int
    min: int
    max: int
    counts: Mapping[int, int]


@dataclass(frozen=True, slots=True)
class Simulation(StudyResult):
    """The result of `simulate`. Intervals are 95% ones, and battles are numbered from 0."""

    scenario: Scenario = field(repr=False)
    seed: int
    battles: int
    teams: Mapping[str, TeamSummary]
    draws: int
    draw_rate: float
    draw_interval: tuple[float, float]
    rounds: Rounds
    reasons: Mapping[str, int]  # Why the battles ended.
    hits_by_part: Mapping[str, Mapping[str, int]]  # By body plan, then part.
    notable: Mapping[str, int]  # The typical, closest, shortest and longest battle.
    fell: NDArray[np.int64] = field(repr=False, compare=False)  # How many creatures fell in each cell, by [y, x].
    actions: int
    digest: str
    seconds: float = field(compare=False)
    resumed: int = field(compare=False)  # Battles that `out` already held; `seconds` does not cover them.
    _origin: Origin = field(repr=False, compare=False)
    by_ai: Mapping[str, "Simulation"] | None = field(default=None, repr=False)  # With `each_ai`: under each stock AI.


def summarise(
    scenario: Scenario, compiled: Compiled, origin: Origin, seed: int, totals: Totals, seconds: float, resumed: int = 0
) -> Simulation:
    if totals.sums["untallied"]:
        warnings.warn(_UNTALLIED, stacklevel=1)
        origin = origin.warned(_UNTALLIED)
    teams = enumerate(zip(compiled.teams, losses_of(compiled, totals), strict=True))
    draws = intervals.rate(totals.wins([DRAW]), totals.battles)
    fell = totals.tallies["fell"].reshape(-1, compiled.scenario.map.width)
    fell.flags.writeable = False
    return Simulation(
        scenario=scenario,
        seed=seed,
        battles=totals.battles,
        teams=FrozenDict({team.name: _team(compiled, totals, index, losses) for index, (team, losses) in teams}),
        draws=totals.wins([DRAW]),
        draw_rate=draws.value,
        draw_interval=draws[1:],
        rounds=_rounds(totals),
        reasons=_ranked({reason_of(ending): totals.sums[f"ending {ending.value}"] for ending in Ending}),
        hits_by_part=_hits_by_part(compiled, totals),
        notable=_notable(totals),
        fell=fell,
        actions=totals.sums["actions"],
        digest=f"{totals.digest:016x}",
        seconds=seconds,
        resumed=resumed,
        _origin=origin,
    )


def reason_of(ending: Ending) -> str:
    return ending.name.lower()


def side_of(compiled: Compiled, team: int) -> list[int]:
    """The team and its allies."""
    return [index for index, other in enumerate(compiled.teams) if other.side == compiled.teams[team].side]


def _team(compiled: Compiled, totals: Totals, team: int, losses: Losses | None) -> TeamSummary:
    battles, sums = totals.battles, totals.sums
    wins = totals.wins(side_of(compiled, team))
    fielded: Counter[int] = Counter()
    survivors: Counter[int] = Counter()
    called: Counter[int] = Counter()
    namesakes: dict[str, list[int]] = {}
    for squad, survived in zip(compiled.squads, totals.tallies["survivors"].tolist(), strict=True):
        if squad.team == team and squad.size:
            fielded[squad.kind] += squad.size
            survivors[squad.kind] += survived
            if squad.individual and squad.individual.name:
                namesakes.setdefault(squad.individual.name, []).append(survived)
    summoned = totals.tallies.get("summoned")
    if summoned is not None:
        for kind, (came, stood) in enumerate(summoned.reshape(-1, len(compiled.kinds), 2)[team].tolist()):
            if came:
                fielded[kind] += 0
                survivors[kind] += stood
                called[kind] = came
    kinds = {
        compiled.kinds[kind].name: _kind(compiled, totals, team, kind, count, called[kind], survivors[kind])
        for kind, count in fielded.items()
    }
    return TeamSummary(
        wins=wins,
        win_rate=wins / battles,
        interval=intervals.rate(wins, battles)[1:],
        no_losses=intervals.rate(sums[f"no losses {team}"], battles),
        margin=intervals.mean(sums[f"margin {team}"], sums[f"squared margin {team}"], battles, MARGIN_SCALE),
        mean_fallen=sums[f"fallen {team}"] / battles,
        best_battle=totals.extremes[f"best {team}"][1],
        kinds=FrozenDict(kinds),
        individuals=FrozenDict({name: sum(each) / len(each) / battles for name, each in namesakes.items()}),
        losses=losses,
    )


def _kind(
    compiled: Compiled, totals: Totals, team: int, kind: int, count: int, summoned: int, survivors: int
) -> KindSummary:
    names, appearances = compiled.kinds[kind], count * totals.battles + summoned
    cohort = team * len(compiled.kinds) + kind
    uses: Counter[str] = Counter()
    for option, used in zip(names.options, _uses(compiled, totals, team, kind), strict=False):
        uses[str(option)] += used
    if "triggers" in totals.tallies:
        row, triggers = (
            compiled.rows["kinds"][kind],
            totals.tallies["triggers"].reshape(len(compiled.rows["teams"]), -1),
        )
        for holding in range(row["first_holding"], row["first_holding"] + row["holding_count"]):
            uses[compiled.passives[compiled.rows["holdings"][holding]["passive"]]] += int(triggers[team, holding])
    return KindSummary(
        count=count,
        survival=survivors / appearances,
        damage_dealt=int(totals.tallies["dealt"][cohort]) / appearances,
        damage_taken=int(totals.tallies["taken"][cohort]) / appearances,
        uses=FrozenDict({name: used / appearances for name, used in _ranked(uses).items()}),
    )


def _uses(compiled: Compiled, totals: Totals, team: int, kind: int) -> list[int]:
    """By option. The tallies in a file of affray 0.1.0 have no places for the further options."""
    tally, names = totals.tallies["uses"].reshape(len(compiled.rows["teams"]), -1)[team], compiled.kinds[kind]
    start, count = names.first_option, len(names.options)
    if len(tally) < len(compiled.rows["options"]):
        start, count = start - sum(each.further_count for each in compiled.kinds[:kind]), count - names.further_count
    used: list[int] = tally[start : start + count].tolist()
    return used


def _rounds(totals: Totals) -> Rounds:
    counts: Counter[int] = Counter()
    for (_, rounds), count in totals.outcomes.items():
        counts[rounds] += count
    mean = sum(rounds * count for rounds, count in counts.items()) / totals.battles
    return Rounds(mean, _median(counts), min(counts), max(counts), FrozenDict(sorted(counts.items())))


def _hits_by_part(compiled: Compiled, totals: Totals) -> Mapping[str, Mapping[str, int]]:
    bodies: dict[str, Counter[str]] = {}
    for kind in {kind.first_part: kind for kind in compiled.kinds}.values():
        for row, part in enumerate(kind.parts, kind.first_part):
            bodies.setdefault(kind.creature.body, Counter())[part.name] += int(totals.tallies["struck"][row])
    return FrozenDict({body: _ranked(hits) for body, hits in bodies.items() if hits.total()})


def _notable(totals: Totals) -> Mapping[str, int]:
    """The typical battle has the commonest outcome, and the median length of the battles with that outcome."""
    usual = max(sorted({winner for winner, _ in totals.outcomes}), key=lambda winner: totals.wins([winner]))
    lengths = {rounds: count for (winner, rounds), count in totals.outcomes.items() if winner == usual}
    return FrozenDict(
        typical=totals.firsts[usual, _median(lengths)],
        closest=totals.extremes["closest"][1],
        shortest=min((rounds, battle) for (_, rounds), battle in totals.firsts.items())[1],
        longest=min((-rounds, battle) for (_, rounds), battle in totals.firsts.items())[1],
    )


def _median(counts: Mapping[int, int]) -> int:
    values = sorted(counts)
    so_far = np.cumsum([counts[value] for value in values])
    return values[int(np.searchsorted(2 * so_far, so_far[-1]))]


def _ranked(counts: Mapping[str, int]) -> Mapping[str, int]:
    return FrozenDict({name: count for name, count in Counter(counts).most_common() if count})


def to_plain(value: Any) -> Any:
    """As JSON holds it. Private fields are left out."""
    if isinstance(value, Scenario):
        return value.name
    if isinstance(value, np.ndarray):
        return [[x, y, int(value[y, x])] for y, x in np.argwhere(value).tolist()]
    if isinstance(value, Estimate):
        return {"value": value.value, "interval": [value.low, value.high]}
    if is_dataclass(value):
        return {each.name: to_plain(getattr(value, each.name)) for each in fields(value) if each.name[0] != "_"}
    if isinstance(value, Mapping):
        return {str(key): to_plain(item) for key, item in value.items()}
    return [to_plain(item) for item in value] if isinstance(value, tuple | list) else value
