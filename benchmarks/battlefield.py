"""What sight and fog cost."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

import affray
from affray.spec import Creature, Individual, Map, Rules, Scenario, Team
from benchmarks.measuring import Bench, Figure, Skipped, Trial, seconds
from benchmarks.skirmishes import action_rate, battle_rate, engine

Cell = tuple[int, int]
Walls = NDArray[np.bool_]

LAYOUTS = ("open", "pillars", "rooms")
_ROOM = 10
_ARMY_SCALE = 8


def measure(bench: Bench) -> Iterator[Figure]:
    """The bundled `ford` is played with fog and without. Fog changes the fight, so its actions are compared as well.

    `visible` gives the cells that any of eight viewers sees on a map of 100 by 100: bare, with a pillar in one cell of
    twenty, or of rooms 10 cells across with gaps between them. Every viewer is moved before each call, untimed, so
    nothing is remembered. python-tcod's `compute_fov` is called for each viewer with its symmetric shadowcasting, and
    the arrays are joined. The two differ in a few cells at the edges of shadows.

    The bundled `army` is fought to its end, or for 60 rounds: as it is, and with a tenth of the creatures on a seventh
    of the area. With fog, its creatures see without limit, or for 60 ft. Deployment is not timed.
    """
    ford, battles = affray.load("ford"), bench.size(1_000, 5)
    fights = {"fog": ford.with_changes({"rules.fog": True}), "no fog": ford}
    for unit, rate_of in (("battles/s", battle_rate), ("actions/s", action_rate)):
        sides = {side: rate_of(partial(engine, fight), battles) for side, fight in fights.items()}
        yield from bench.contest(f"ford, {unit.removesuffix('/s')}", unit, sides, [("fog", "no fog")])
    for layout in LAYOUTS:
        walls = walls_of(layout, bench.size(100, 20))
        posts = posts_for(walls, bench.size(100, 2))
        viewers = {"affray": partial(_our_rate, walls, posts), "python-tcod": _tcod(walls, posts)}
        yield from bench.contest(f"visible, {layout}", "calls/s", viewers, [("affray", "python-tcod")])
    for divisor, scale in ((200, 1),) if bench.quick else ((10, 3), (1, _ARMY_SCALE)):
        armies = {
            "no fog": army(divisor, scale, fog=False),
            "fog": army(divisor, scale, fog=True),
            "fog, 60 ft": army(divisor, scale, fog=True, sight=60),
        }
        sides = {side: partial(_action_nanoseconds, fight) for side, fight in armies.items()}
        ratios = [("fog", "no fog"), ("fog, 60 ft", "no fog")]
        yield from bench.contest(
            f"army, {20_000 // divisor:,}", "ns an action", sides, ratios, repeats=3, warm_up=False
        )


def walls_of(layout: str, side: int) -> Walls:
    """True where there is a wall, by [y, x]."""
    y, x = np.indices((side, side)) % _ROOM
    if layout == "rooms":
        return ((x == 0) & (y // 2 != 2)) | ((y == 0) & (x // 2 != 3))
    return np.random.default_rng(7).random((side, side)) < (0.05 if layout == "pillars" else 0)


def posts_for(walls: Walls, calls: int, viewers: int = 8) -> list[list[Cell]]:
    """Where the viewers stand for each call. No cell is used twice."""
    floor = np.random.default_rng(7).permutation(np.argwhere(~walls))[: calls * viewers]
    return [[(x, y) for y, x in post] for post in floor.reshape(calls, viewers, 2).tolist()]


def lookouts(walls: Walls, post: Sequence[Cell]) -> affray.Battle:
    """The team "lookouts", alone on the map."""
    scenario = Scenario(
        rules=Rules(victory="host"),
        map=Map.from_array(walls.astype(int)),
        creatures={"lookout": Creature(hp=1)},
        teams={"lookouts": Team(units={"lookout": [Individual(at=cell) for cell in post]})},
    )
    return affray.Battle(scenario, 7)


def tcod_visible(transparent: Walls, post: Sequence[Cell]) -> NDArray[np.bool_]:
    from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
    from tcod.map import compute_fov

    seen = np.zeros_like(transparent)
    for x, y in post:
        seen |= compute_fov(transparent, (y, x), algorithm=FOV_SYMMETRIC_SHADOWCAST)
    return seen


def army(divisor: int, scale: int, *, fog: bool, sight: int | None = None) -> affray.Scenario:
    """The bundled one with fewer creatures, and `scale` cells to a letter of its map."""
    whole = affray.load("army")
    changes: dict[str, object] = {"rules.fog": fog, "rules.max_rounds": 60, "map.scale": scale}
    for name in whole.teams:
        units = whole.value_at(f"teams.{name}.units")
        changes[f"teams.{name}.deploy"] = [n * scale // _ARMY_SCALE for n in whole.value_at(f"teams.{name}.deploy")]
        changes[f"teams.{name}.units"] = {kind: count // divisor for kind, count in units.items()}
        changes |= {f"creatures.{kind}.sight": sight for kind in units if sight}
    return affray.load("army", overrides=changes)


def _our_rate(walls: Walls, posts: list[list[Cell]]) -> float:
    battle, spent = lookouts(walls, posts[-1]), 0.0
    for post in posts:
        for id, cell in enumerate(post):
            battle.place(id, cell)
        start = time.perf_counter()
        battle.visible("lookouts")
        spent += time.perf_counter() - start
    return len(posts) / spent


def _tcod(walls: Walls, posts: list[list[Cell]]) -> Trial | Skipped:
    try:
        import tcod.map  # noqa: F401
    except ImportError:
        return Skipped("pip install tcod")
    transparent = ~walls
    return lambda: len(posts) / seconds(lambda: [tcod_visible(transparent, post) for post in posts])


def _action_nanoseconds(fight: affray.Scenario) -> float:
    battle = affray.Battle(fight, 7)
    return 1e9 * seconds(battle.run) / battle.actions
