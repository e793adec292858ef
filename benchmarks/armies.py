"""Single battles of thousands."""

import math
import time
from collections.abc import Iterator
from functools import partial

import numpy as np

import affray
from benchmarks.measuring import Bench, Figure, Skipped, Trial, scenario, seconds

_TEAMS = ("east", "west")
_MAGENT_STEPS = 50


def measure_crowd(bench: Bench) -> Iterator[Figure]:
    """Two teams start intermixed on half the cells of an open field, and the brute AI fights it out. Deployment is not
    timed. An action of affray's includes choosing it, any path, the dice, the body part and any reactions.

    MAgent2's `battle` world, at the same density, takes 50 steps through its C++ core. A step of an agent is one move
    or one attack of fixed damage. Its actions are random and drawn beforehand, and no observation is made, so it runs
    no AI and rolls no dice.
    """
    count = bench.size(20_000, 200)
    usual, tenfold = f"affray, {count:,}", f"affray, {10 * count:,}"
    sides = {
        "MAgent2": _magent(count),
        usual: partial(_actions_a_second, crowd(count)),
        tenfold: partial(_actions_a_second, crowd(10 * count)),
    }
    yield from bench.contest("intermixed", "actions/s", sides, [(usual, "MAgent2"), (tenfold, usual)], repeats=5)


def measure_march(bench: Bench) -> Iterator[Figure]:
    """Two armies of spears and bows start at opposite ends of a map with walls, march, and fight to the end. The larger
    battle has ten times the creatures on ten times the area. The figure is the whole battle's time over its rounds,
    so a ratio of 10 means that a creature costs the same in both.
    """
    (count, scale), tenfold_scale = (200, 2) if bench.quick else (2_000, 6), bench.size(19, 6)
    usual, tenfold = f"{count:,}", f"{10 * count:,}"
    for ai in ("brute", "tactical"):
        sides = {
            usual: partial(_round_milliseconds, march(count, scale, ai)),
            tenfold: partial(_round_milliseconds, march(10 * count, tenfold_scale, ai)),
        }
        yield from bench.contest(ai, "ms a round", sides, [(tenfold, usual)], repeats=3, warm_up=False)


def measure_memory(bench: Bench) -> Iterator[Figure]:
    """The bytes that the engine holds for a battle, its map included, over the number of creatures. The scenario's
    tables, which battles share, and Python itself are left out.
    """
    count = bench.size(200_000, 200)
    for work, fight in (("intermixed", crowd(count)), ("marching", march(count, bench.size(60, 2), "tactical"))):
        battle = affray.Battle(fight, 7)
        yield Figure(work, f"{count:,}", "bytes a creature", (battle._engine.bytes_held / count,))


def crowd(count: int) -> affray.Scenario:
    side = _side_for(count)
    changes: dict[str, object] = {"map.width": side, "map.height": side}
    for team in _TEAMS:
        changes |= {f"teams.{team}.deploy": [0, 0, side, side], f"teams.{team}.units.swordsman": count // 2}
    return scenario("crowd", changes)


def march(count: int, scale: int, ai: str) -> affray.Scenario:
    """`scale` is the cells to a letter of the map, which is 24 letters by 12."""
    changes: dict[str, object] = {"map.scale": scale}
    for team, left in zip(_TEAMS, (18, 0), strict=True):
        changes |= {
            f"teams.{team}.ai": ai,
            f"teams.{team}.deploy": [left * scale, 0, 6 * scale, 12 * scale],
            f"teams.{team}.units": {"spearman": count * 2 // 5, "bowman": count // 10},
        }
    return scenario("march", changes)


def _side_for(count: int) -> int:
    return math.isqrt(2 * count)


def _actions_a_second(fight: affray.Scenario) -> float:
    battle = affray.Battle(fight, 7)
    taken = seconds(battle.run)
    return battle.actions / taken


def _round_milliseconds(fight: affray.Scenario) -> float:
    battle = affray.Battle(fight, 7)
    taken = seconds(battle.run)
    return 1000 * taken / battle.round


def _magent(count: int) -> Trial | Skipped:
    try:
        from magent2.environments import battle_v4
    except ImportError:
        return Skipped("pip install magent2")
    world = battle_v4.parallel_env(map_size=_side_for(count) + 2).env  # Its border is a wall.
    groups = world.get_handles()
    choices = world.get_action_space(groups[0])[0]
    orders = np.random.default_rng(7).integers(choices, size=(_MAGENT_STEPS, len(groups), count // 2), dtype=np.int32)

    def trial() -> float:
        world.reset()
        for group in groups:
            world.add_agents(group, method="random", n=count // 2)
        acted, start = 0, time.process_time()  # Of all its threads, so that the rate is that of one core.
        for step in orders:
            for group, actions in zip(groups, step, strict=True):
                alive = world.get_num(group)
                world.set_action(group, actions[:alive])
                acted += alive
            world.step()
            world.clear_dead()
        return acted / max(time.process_time() - start, time.get_clock_info("process_time").resolution)

    return trial
