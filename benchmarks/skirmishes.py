"""Small battles by the thousand."""

import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import affray
from benchmarks import plain_esper
from benchmarks.measuring import Bench, Figure, Skipped, Trial, scenario
from benchmarks.results import cores


class Tally(NamedTuple):
    """What some battles took in all."""

    seconds: float
    actions: float
    rounds: float


Player = Callable[[int], Tally]
"""Fights so many battles."""


def measure(bench: Bench) -> Iterator[Figure]:
    """In the brute fight, four swordsmen a side cross an open field and strike the nearest enemy. All three sides roll
    initiative, move, Dash, and roll to hit and for damage, with the same numbers. Only affray reads its rules from
    data, finds paths, breaks ties fairly, watches for Reaction Attacks, tracks body parts and
    keeps statistics. Bare C, built with `-O3` and every number a constant, is a ceiling and not a rival.

    The mixed fight has walls, reach, bows, a Flotto gun, wounds, techniques and the tactical AI. It has no twin in C,
    so its actions are set beside those of the brute fight. An action is one move, Dash, attack or the like.
    """
    with tempfile.TemporaryDirectory() as folder:
        bare = bare_c(Path(folder))
        bare_battles = bench.size(200_000, 1_000)
        sides = {
            "affray": battle_rate(partial(engine, scenario("skirmish")), bench.size(30_000, 100)),
            "bare C": bare if isinstance(bare, Skipped) else battle_rate(bare, bare_battles),
            "Python on esper": battle_rate(on_esper, bench.size(200, 5)),
        }
        ratios = [("affray", "bare C"), ("affray", "Python on esper")]
        yield from bench.contest("4 v 4, brute", "battles/s", sides, ratios)
        sides = {
            "affray": action_rate(partial(engine, scenario("mixed")), bench.size(5_000, 20)),
            "bare C": bare if isinstance(bare, Skipped) else action_rate(bare, bare_battles),
        }
        yield from bench.contest("mixed 4 v 4, tactical", "actions/s", sides, ratios)


def measure_passives(bench: Bench) -> Iterator[Figure]:
    """The bundled `ford` as it is, and with three stock passives on every creature: one that is tested at each attack
    roll, one aura, and one that goes off at each hit. They change the fight, so its actions are compared as well.
    """
    ford, battles = affray.load("ford"), bench.size(1_000, 5)
    kinds = {kind for team in ford.teams.values() for kind in team.units}
    passives = ["pack_tactics", "banner", "life_steal"]
    fights = {"with": ford.with_changes({f"creatures.{kind}.passives": passives for kind in kinds}), "without": ford}
    for unit, rate_of in (("battles/s", battle_rate), ("actions/s", action_rate)):
        sides = {side: rate_of(partial(engine, fight), battles) for side, fight in fights.items()}
        yield from bench.contest(f"ford, {unit.removesuffix('/s')}", unit, sides, [("with", "without")])


def measure_workers(bench: Bench) -> Iterator[Figure]:
    """`simulate` plays the same 10,000 battles of the mixed fight on one thread and on two, to the same result."""
    mixed, battles = scenario("mixed"), bench.size(10_000, 40)
    two = battle_rate(partial(engine, mixed, workers=2), battles)
    sides: dict[str, Trial | Skipped] = {
        "2 workers": two if cores() > 1 else Skipped("there is only one core"),
        "1 worker": battle_rate(partial(engine, mixed), battles),
    }
    yield from bench.contest("mixed 4 v 4", "battles/s", sides, [("2 workers", "1 worker")], repeats=5)


def engine(fight: affray.Scenario, battles: int, workers: int = 1) -> Tally:
    simulation = affray.simulate(fight, battles, seed=7, workers=workers)
    return Tally(simulation.seconds, simulation.actions, simulation.rounds.mean * battles)


def on_esper(battles: int) -> Tally:
    start = time.perf_counter()
    actions, rounds = plain_esper.fight(battles)
    return Tally(time.perf_counter() - start, actions, rounds)


def bare_c(folder: Path) -> Player | Skipped:
    """Build the C fight in a folder, with the compiler that CC names."""
    compiler, program = shlex.split(os.environ.get("CC") or "cc"), str(folder / "skirmish.exe")
    command = [*compiler, "-O3", "-o", program, str(Path(__file__).with_name("skirmish.c"))]
    try:
        subprocess.run(command, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        return Skipped("no C compiler could build it; name one in CC")
    return lambda battles: Tally(*map(float, subprocess.check_output([program, str(battles)]).split()))


def battle_rate(player: Player, battles: int) -> Trial:
    return lambda: battles / player(battles).seconds


def action_rate(player: Player, battles: int) -> Trial:
    def trial() -> float:
        tally = player(battles)
        return tally.actions / tally.seconds

    return trial
