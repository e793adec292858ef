"""The bundled scenarios, as users play them."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import affray
from affray import events
from benchmarks.measuring import Bench, Figure

RULES = {
    "army": "walls, pikes and bows",
    "breach": "fog, doors, cover, overwatch, grenades",
    "crypt": "rooms, waves, an escort",
    "delve": "fog, doors, sleepers, hazards, summons",
    "doorway": "bursts, grenades, waves",
    "dragon": "a breath weapon, flight, healing",
    "duel": "two weapons, techniques",
    "ford": "a river, reach, bows, fire flasks",
    "showdown": "hexes, guns, smoke, dynamite",
    "titans": "hexes, creatures of many cells",
}
"""What is notable in each."""

_SEARCHED = ("duel", "dragon", "ford")
_LEAST_SECONDS = 0.2

_Play = Callable[[int], int]
"""Fights so many battles, and returns their actions."""


def measure(bench: Bench) -> Iterator[Figure]:
    """`simulate` plays each as it is shipped, on one thread, for at least a fifth of a second. Each repeat has a new
    seed. The whole call is timed, with its deployments and statistics, once the scenario is compiled and the caches
    are warm. The sizes count later waves, and not summons. An action is one move, attack or the like, with the AI's
    choice of it.
    """
    fights = {name: affray.load(name) for name in affray.bundled_scenarios()}
    for name, fight in sorted(fights.items(), key=lambda pair: sum(_sizes(pair[1]))):
        work = f"`{name}`: {description(name, fight)}"
        if bench.quick and sum(_sizes(fight)) > 1000:
            fight = fight.with_changes({"rules.max_rounds": 1})
        play = _simulator(fight)
        battles = _enough(bench, play)
        runs = [_timed(play, battles) for _ in range(bench.size(5, 2))]
        yield Figure(work, "battles", "battles/s", tuple(battles / taken for taken, _ in runs))
        yield Figure(work, "actions", "actions/s", tuple(actions / taken for taken, actions in runs))


def measure_search(bench: Bench) -> Iterator[Figure]:
    """The first team of a bundled scenario is played by the `search` AI, with its default playouts, and then by the
    `tactical` AI. The other team is `tactical` in both. The figure is the time of `simulate` over its battles.
    """
    for name in _SEARCHED[-1:] if bench.quick else _SEARCHED:
        fight, sides = affray.load(name), {}
        for ai in ("search", "tactical"):
            play = _simulator(fight.with_changes({f"teams.{next(iter(fight.teams))}.ai": ai}))
            sides[ai] = partial(_milliseconds_each, play, _enough(bench, play))
        work = f"`{name}`: {_line_up(fight)}"
        yield from bench.contest(work, "ms a battle", sides, [("search", "tactical")], repeats=5, warm_up=False)


def measure_subscriber(bench: Bench) -> Iterator[Figure]:
    """A `Battle` of the bundled `ford` is made and run from Python, again and again: with no subscriber, with one that
    hears only `Fell`, and with one that hears every event. The subscribers do nothing.
    """
    ford = affray.load("ford")
    sides = {}
    for side, heard in (("none", None), ("Fell", events.Fell), ("every event", events.Event)):
        play = partial(_host, ford, heard)
        sides[side] = partial(_milliseconds_each, play, _enough(bench, play))
    ratios = [("Fell", "none"), ("every event", "none")]
    yield from bench.contest(f"`ford`: {_line_up(ford)}", "ms a battle", sides, ratios, repeats=5, warm_up=False)


def description(name: str, fight: affray.Scenario) -> str:
    """What kind of fight it is: its sizes, its AIs and its notable rules."""
    ais = [team.ai for team in fight.teams.values()]
    return f"{_line_up(fight)}, {ais[0] if len(set(ais)) == 1 else ' v '.join(ais)} AI; {RULES[name]}"


def _line_up(fight: affray.Scenario) -> str:
    return " v ".join(f"{size:,}" for size in _sizes(fight))


def _sizes(fight: affray.Scenario) -> list[int]:
    """By team."""
    return [
        sum(
            each if isinstance(each, int) else len(each)
            for party in (team, *team.waves)
            for each in party.units.values()
        )
        for team in fight.teams.values()
    ]


def _enough(bench: Bench, play: _Play) -> int:
    """A number of battles that is long enough to time. Finding it warms the caches."""
    battles = 1
    while not bench.quick and (taken := _timed(play, battles)[0]) < _LEAST_SECONDS:
        battles = 1 + int(battles * min(8, 1.2 * _LEAST_SECONDS / taken))
    return battles


def _simulator(fight: affray.Scenario) -> _Play:
    """Each call has a new seed, since warm caches would flatter battles that had been played before."""
    seeds = count()
    return lambda battles: affray.simulate(fight, battles, seed=next(seeds), workers=1).actions


def _host(fight: affray.Scenario, heard: type[events.Event] | None, battles: int) -> int:
    actions = 0
    for number in range(battles):
        battle = affray.Battle(fight, 7, battle=number)
        if heard:
            battle.subscribe(id, heard)
        actions += battle.run().actions
    return actions


def _timed(play: _Play, battles: int) -> tuple[float, int]:
    """The seconds and the actions that they take."""
    start = time.perf_counter()
    actions = play(battles)
    return time.perf_counter() - start, actions


def _milliseconds_each(play: _Play, battles: int) -> float:
    return 1000 * _timed(play, battles)[0] / battles
