"""How many of a team's creatures its battles cost, and where."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from affray._batch.statistics import intervals
from affray._batch.statistics.chunks import LOSS_COLUMNS, Totals
from affray._batch.statistics.intervals import Estimate
from affray._compile import Compiled
from affray._spec.model import FrozenDict


@dataclass(frozen=True, slots=True)
class Toll:
    """How many of a team's creatures met one fate in a battle."""

    mean: float
    at_least_one: Estimate  # The chance of that.
    counts: Mapping[int, int]  # Battles, by the number of creatures, from the least. A number never seen is left out.


@dataclass(frozen=True, slots=True)
class Losses:
    """What the battles cost a team. Objects and summoned creatures do not count."""

    fielded: int  # Its creatures, with those that arrive later.
    fallen: Toll  # Out of the fight at the end: dead, dying, unconscious or removed.
    dead: Toll
    dying: Toll  # Still, when the battle ended.
    went_down: Toll  # At any time, even if raised since.
    all_fall: Estimate  # The chance that it ends with nobody standing or yet to arrive.
    _places: Mapping[tuple[int, int], int] = field(repr=False)  # Its fallen, by the cell where they lay at the end.


def losses_of(compiled: Compiled, totals: Totals) -> list[Losses | None]:
    """By team. There are none if the totals lack them."""
    teams = range(len(compiled.teams))
    if not totals.has_losses:
        return [None for _ in teams]
    counts: list[dict[str, dict[int, int]]] = [{loss: {} for loss in LOSS_COLUMNS} for _ in teams]
    for (team, loss, lost), battles in sorted(totals.losses.items()):
        if team != compiled.scenery:
            counts[team][loss][lost] = battles
    places: list[dict[tuple[int, int], int]] = [{} for _ in teams]
    for place, fallen in totals.places.items():
        row, x = divmod(place, compiled.scenario.map.width)
        team, y = divmod(row, compiled.scenario.map.height)
        if team != compiled.scenery:
            places[team][x, y] = fallen
    fielded = [0 for _ in teams]
    for squad in compiled.squads:
        if squad.team != compiled.scenery and compiled.kinds[squad.kind].creature.type != "object":
            fielded[squad.team] += squad.size
    return [
        Losses(
            fielded=fielded[team],
            **{loss: _toll(each, totals.battles) for loss, each in counts[team].items()},
            all_fall=intervals.rate(totals.sums[f"all fell {team}"], totals.battles),
            _places=FrozenDict(places[team]),
        )
        for team in teams
    ]


def _toll(counts: Mapping[int, int], battles: int) -> Toll:
    mean = sum(lost * count for lost, count in counts.items()) / battles
    return Toll(mean, intervals.rate(battles - counts.get(0, 0), battles), FrozenDict(counts))
