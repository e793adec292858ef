"""What a game or a search pays for each call from Python."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import affray
from benchmarks.measuring import Bench, Figure, scenario, seconds


def measure(bench: Bench) -> Iterator[Figure]:
    """All are on the mixed 4 v 4. A tick is averaged over whole battles, and includes the tactical AI's choice and its
    outcome: through esper it runs the six stock Processors, and otherwise one compiled call. The other calls are made
    again and again at one moment of the second round, for a creature that can attack, so caches are warm.
    """
    mixed = scenario("mixed")
    ticks = partial(_tick_microseconds, mixed, bench.size(100, 1))
    sides = {"through esper": partial(ticks, through_esper=True), "compiled": partial(ticks, through_esper=False)}
    yield from bench.contest("tick()", "µs", sides)
    battle, creature, attack = _moment_of_attack(mixed)
    calls: dict[str, Callable[[], object]] = {
        "legal_actions()": partial(battle.legal_actions, creature),
        "odds()": partial(battle.odds, creature, attack),
        "clone()": battle.clone,
    }
    for name, call in calls.items():
        yield from bench.contest(name, "µs", {"affray": partial(_microseconds, call, bench.size(500, 3))})


def _tick_microseconds(fight: affray.Scenario, battles: int, *, through_esper: bool) -> float:
    ticks, taken = 0, 0.0
    for number in range(battles):
        with affray.Battle(fight, 7, battle=number) as battle:
            count = _ticks_to_the_end(battle.clone())
            if through_esper:
                with battle.world():  # Once it has a world, a battle ticks through it.
                    pass
            start = time.perf_counter()
            for _ in range(count):
                battle.tick()
            taken += time.perf_counter() - start
            ticks += count
    return 1e6 * taken / ticks


def _ticks_to_the_end(battle: affray.Battle) -> int:
    ticks = 0
    while not battle.is_over:
        battle.tick()
        ticks += 1
    return ticks


def _moment_of_attack(fight: affray.Scenario) -> tuple[affray.Battle, int, affray.Action]:
    battle = affray.Battle(fight, 7)
    while not battle.is_over:
        battle.tick()
        for creature in battle.acting if battle.round > 1 else ():
            for action in battle.legal_actions(creature):
                if action.verb == "attack":
                    return battle, creature, action
    raise affray.AffrayError("nobody in the mixed fight could attack after the first round")


def _microseconds(call: Callable[[], object], calls: int) -> float:
    return 1e6 * seconds(call, calls)
