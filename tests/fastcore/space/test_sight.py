"""Who sees what, against a slow and obvious version, at several moments of random battles."""

import math
import random
from itertools import product

import pytest
from charts import SOLID, Chart
from random_battlefields import battle_of, hidden_from, random_battlefield, side_of
from random_scenarios import SEEDS

from affray import Action, Battle, Scenario

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # The random scenarios have odd rules and maps.

OPAQUE = "#% "
SIZES = ("medium", "medium", "medium", "large", "huge")


class Model(Chart):
    """The battle as it stands. An object that blocks is drawn as a wall."""

    def __init__(self, battle):
        rows = [[".#:~=%o"[code] for code in row] for row in battle.terrain().tolist()]
        for each in battle.creatures(active=True):
            for x, y in each.cells if each.entry.blocks and not each.is_open else ():
                rows[y][x] = "#"
        super().__init__(rows, battle.scenario.rules.grid == "hex")

    def reaches(self, viewer, cells, blockers=OPAQUE):
        sight, pairs = viewer.entry.sight or math.inf, product(viewer.cells, cells)
        return any(5 * self.steps(*ends) <= sight and self.is_clear(*ends, blockers) for ends in pairs)


def scattered(grid, seed, fog):
    """Two human teams on a cluttered map, with doors of which some are open, at the start of the first turn."""
    draw = random.Random(seed)
    width, height, clutter = draw.choice([(17, 13, 0.25), (24, 11, 0.1), (70, 6, 0.04), (6, 40, 0.08)])
    rows = [
        "".join(draw.choice("###=%+o") if draw.random() < clutter else "." for _ in range(width)) for _ in range(height)
    ]
    rows[:4] = [f"....{row[4:]}" for row in rows[:4]]  # Room for the largest.
    rows[-2:] = [f"{row[:-2]}.." for row in rows[-2:]]
    kinds = {
        f"k{number}": {"hp": 9, "size": size, "weapons": ["gun"], "sight": draw.choice([None, None, 10, 25, 50])}
        for number, size in enumerate(SIZES)
    }
    everywhere = {"ai": "human", "deploy": [0, 0, width, height]}
    data = {
        "rules": {"grid": grid, "initiative": "side", "fog": fog},
        "map": {"rows": "\n".join(rows)},
        "weapons": {"gun": {"kind": "shoot", "damage": 1, "range": 1000}},
        "creatures": kinds,
        "teams": {
            "red": everywhere | {"units": {"k4": [[1, 0]], "k0": 1, "k1": 1}},
            "blue": everywhere | {"units": {"k3": [[width - 2, height - 2]], "k1": 1, "k2": 2}},
        },
    }
    battle = Battle(Scenario.from_dict(data), seed)
    battle.advance()
    return battle


@pytest.fixture(params=list(product(["square", "hex"], range(max(len(SEEDS) // 9, 1)))), ids=str)
def field(request):
    return scattered(*request.param, fog=request.param[1] % 2 == 0)


def test_a_creature_sees_the_cells_that_the_model_says_and_its_team_their_union(field):
    model = Model(field)
    for team in ("red", "blue"):
        union = set()
        for viewer in field.creatures(team, active=True):
            seen = {cell for cell in model.cells if model.reaches(viewer, [cell])}
            assert {cell for cell in model.cells if field.sees(viewer, cell)} == seen
            union |= seen
        visible = field.visible(team)
        assert {(x, y) for x, y in model.cells if visible[y, x]} == union


def test_cells_see_each_other_both_ways_or_neither(field):
    model, draw = Model(field), random.Random(1)
    for one, other in (draw.sample(model.cells, 2) for _ in range(300)):
        assert field.sees(one, other) == field.sees(other, one) == model.is_clear(one, other, OPAQUE), (one, other)


def test_it_can_shoot_what_it_sees_unless_glass_is_in_the_way(field):
    model = Model(field)
    for shooter in map(field.creature, field.acting):
        for target in field.creatures("blue" if shooter.team == "red" else "red", active=True):
            assert field.sees(shooter, target) == model.reaches(shooter, target.cells)
            legal = field.why_not(shooter, Action.attack(target)) is None
            assert legal == model.reaches(shooter, target.cells, SOLID + "%"), (shooter.cell, target.cell)


def moments(seed, most):
    """A random battle as it starts, after each of its first ticks, and then at longer and longer intervals."""
    battle = battle_of(random_battlefield(seed), seed, ("tactical", "brute", "random")[seed // 2 % 3])
    for number in range(most):
        yield battle
        if battle.is_over:
            return
        battle._engine.advance(1 + number**2 // 3)


def should_be_hidden(battle, team):
    side = side_of(battle, team)
    fighters = [each for each in battle.creatures(active=True) if each.entry.type != "object"]
    viewers = [each for each in fighters if each.team in side]

    def is_found(enemy):
        is_veiled = any(condition.name == "veiled" for condition in enemy.conditions)
        if not (is_veiled or battle.scenario.rules.fog):
            return True
        near = [viewer for viewer in viewers if not is_veiled or battle.distance(viewer, enemy) <= 5]
        return any(battle.sees(viewer, cell) for viewer in near for cell in enemy.cells)

    return {each.id for each in fighters if each.team not in side and not is_found(each)}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_hidden_are_those_whom_nobody_of_the_side_sees(seed):
    for battle in moments(seed, 8 if len(Battle(random_battlefield(seed), 0).creatures()) > 64 else 20):
        team = battle.teams[battle.actions % len(battle.teams)].name
        assert hidden_from(battle, team) == should_be_hidden(battle, team), (team, battle.actions)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_sight_follows_doors_smoke_and_the_fallen_as_the_battle_goes_on(seed):
    draw = random.Random(seed)
    for battle in moments(seed, 14):
        if draw.random() < 0.7:
            continue
        model, team = Model(battle), draw.choice(battle.teams).name
        side, visible = side_of(battle, team), battle.visible(team)
        viewers = [each for each in battle.creatures(active=True) if each.team in side and each.entry.type != "object"]
        for x, y in draw.sample(model.cells, 25):
            assert visible[y, x] == any(battle.sees(viewer, (x, y)) for viewer in viewers), (x, y)
            for viewer in draw.sample(viewers, min(len(viewers), 1)):
                assert battle.sees(viewer, (x, y)) == model.reaches(viewer, [(x, y)]), (viewer.cells, x, y)
