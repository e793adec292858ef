"""Distances, lines, paths, areas and the spatial index, against slow and obvious versions on random maps."""

import heapq
import random
from itertools import pairwise, product

import pytest
from charts import SOLID, Chart

from affray import Action, Battle, Scenario, events
from affray._battle.scripting import rolling

SIZES = {"small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}  # With their reach in cells.
GAITS = {"walker": {}, "swimmer": {"swim": 40}, "flier": {"fly": 40}}
COSTS = {
    "walker": {".": 1, "%": 1, ":": 2},
    "swimmer": {".": 1, "%": 1, ":": 2, "~": 1},
    "flier": dict.fromkeys(".%:~", 1),
}
HORIZON = 25  # How far the index sees.
WEAPONS = {
    "gun": {"kind": "shoot", "damage": 1, "range": 1000, "fire": "sotto-2"},
    "bomb": {"damage": 1, "range": 1000, "area": {"type": "grenade", "size": 15}},
    "jet": {"damage": 1, "area": {"type": "aerosol", "shape": "stream", "size": 25}},
}
KINDS = {
    f"{size} {gait}": {"hp": 1, "size": size, "speed": 40, "weapons": ["gun", "claw", "bomb", "jet"], **speeds}
    for size in SIZES
    for gait, speeds in GAITS.items()
}


class Field:
    """A battle of two human teams, scattered over a random map, at the start of its first turn."""

    def __init__(self, grid, seed, count, width, height, clutter):
        self.rng = rng = random.Random(seed)
        self.chart = chart = Chart(["." * width] * height, grid == "hex")
        team = {"ai": "human", "units": dict.fromkeys(KINDS, 0)}
        data = {
            "rules": {"grid": grid, "initiative": "side", "victory": "host"},
            "map": {"width": width, "height": height},
            "weapons": WEAPONS,
            "creatures": KINDS,
            "teams": {"red": team, "blue": team},
        }
        self.battle = battle = Battle(Scenario.from_dict(data), seed)
        sizes = [*reversed(SIZES), *rng.choices(list(SIZES), (4, 8, 2, 1, 0, 0), k=count - len(SIZES))]
        for number, size in enumerate(sizes):
            self._scatter(f"{size} {rng.choice(list(GAITS))}", ("red", "blue")[(number + seed) % 2])
        # Footprints need clearings, so the terrain grows around the creatures.
        vacant = [cell for cell in chart.cells if battle.creature_at(cell) is None]
        features = {cell: rng.choice("##=%::~") for cell in vacant if rng.random() < clutter}
        chart.rows = ["".join(features.get((x, y), ".") for x in range(width)) for y in range(height)]
        for letter in set(features.values()):
            battle.set_terrain([cell for cell, each in features.items() if each == letter], letter)
        self.movers = [battle.creature(id) for id in battle.advance().creatures]

    def _scatter(self, kind, team):
        creature = self.battle.spawn(kind, team)
        for anchor in self.rng.sample(self.chart.cells, 50):
            cells = self.chart.shifted(creature.cells, anchor)
            if all(self.chart.at(cell) == "." and self.battle.creature_at(cell) is None for cell in cells):
                return self.battle.place(creature, anchor)

    def enemies(self, creature):
        return [other for other in self.battle.creatures(active=True) if other.team != creature.team]

    def entry_cost(self, mover, cells):
        costs = [COSTS[mover.kind.split()[1]].get(self.chart.at(cell)) for cell in cells]
        return None if None in costs else 5 * max(costs)

    def step_cost(self, mover, barred, here, there):
        chart, cells = self.chart, mover.cells
        corners = (cell for corner in chart.corners(here, there) for cell in chart.shifted(cells, corner))
        if any(chart.at(cell) in SOLID for cell in corners) or barred.intersection(chart.shifted(cells, there)):
            return None
        return self.entry_cost(mover, chart.shifted(cells, there))

    def reachable(self, mover):
        barred = {cell for other in self.enemies(mover) for cell in other.cells}
        held = {cell for other in self.battle.creatures(active=True) if other != mover for cell in other.cells}
        costs, frontier = {}, [(0, mover.cell)]
        while frontier:
            feet, here = heapq.heappop(frontier)
            if here not in costs and feet <= mover.movement:
                costs[here] = feet
                for there in self.chart.neighbours(here):
                    if there not in costs and (cost := self.step_cost(mover, barred, here, there)):
                        heapq.heappush(frontier, (feet + cost, there))
        return {
            cell: feet
            for cell, feet in costs.items()
            if feet and held.isdisjoint(self.chart.shifted(mover.cells, cell))
        }

    def threatens(self, creature, cells):
        return self.chart.gap(creature.cells, cells) <= SIZES[creature.size] and self.chart.sees(creature.cells, cells)


@pytest.fixture(params=list(product(["square", "hex"], [1, 2])), ids=str)
def small(request):
    return Field(*request.param, count=14, width=27, height=21, clutter=0.22)


@pytest.fixture(params=list(product(["square", "hex"], [3, 4], [32, 33, 120])), ids=str)
def wide(request):
    """Wider than a word of the index, and on either side of the number that switches it on."""
    return Field(*request.param, width=70 if request.param[2] < 100 else 140, height=15, clutter=0.04)


def test_footprints_are_compact(small):
    for creature in small.battle.creatures():
        cells = creature.cells
        across = 5 if creature.size == "colossal" and small.chart.hexes else SIZES[creature.size]
        assert max(small.chart.steps(one, other) for one in cells for other in cells) == across - 1
        assert all(small.battle.creature_at(cell) == creature for cell in cells)


def test_distances(small):
    for one, other in product(small.battle.creatures(), repeat=2):
        assert small.battle.distance(one, other) == 5 * small.chart.gap(one.cells, other.cells)


def test_lines_between_creatures(small):
    answers = set()
    for shooter in small.movers:
        for target in small.enemies(shooter):
            answers.add(clear := small.battle.why_not(shooter, Action.attack(target, "gun")) is None)
            assert clear == small.chart.sees(shooter.cells, target.cells)
    assert answers == {True, False}


def check_lines_to_every_cell(field, throwers):
    chart, answers = field.chart, set()
    for thrower in [each for each in field.movers if len(each.cells) == 1][:throwers]:
        for cell in chart.cells:
            if chart.at(cell) not in SOLID and chart.steps(thrower.cell, cell) > 1:
                answers.add(legal := field.battle.why_not(thrower, Action.attack(cell, "bomb")) is None)
                assert legal == chart.sees([thrower.cell], [cell]), (thrower.cell, cell)
    return answers


def test_lines_to_every_cell(small):
    check_lines_to_every_cell(small, 2)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_lines_that_leap_over_open_ground(grid):
    assert check_lines_to_every_cell(Field(grid, 5, count=20, width=48, height=36, clutter=0.015), 1) == {True, False}


def test_threatened_cells(small):
    for creature in small.movers:
        open_cells = (cell for cell in small.chart.cells if small.chart.at(cell) not in SOLID)
        expected = {cell for cell in open_cells if small.threatens(creature, [cell])} - set(creature.cells)
        assert small.battle.threatened(creature) == expected


def test_reachable_cells_and_the_paths_to_them(small):
    for mover in small.movers:
        costs = small.reachable(mover)
        assert small.battle.reachable(mover) == costs
        barred = {cell for other in small.enemies(mover) for cell in other.cells}
        for cell in small.rng.sample(small.chart.cells, 120):
            path = [mover.cell, *small.battle.path(mover, cell)]
            assert all(small.chart.steps(*step) == 1 for step in pairwise(path))
            assert sum(small.step_cost(mover, barred, *step) for step in pairwise(path)) == costs.get(cell, 0)
            assert path[-1] == (cell if cell in costs else mover.cell)
        if costs:
            cell = small.rng.choice(list(costs))
            small.battle.ask_reactions = True
            small.battle.act(mover, Action.move(cell))
            while hasattr(small.battle.advance(), "options"):
                small.battle.answer(None)
            assert (mover.cell, mover.movement) == (cell, 40 - costs[cell])


def test_a_burst_spreads_by_line_of_effect(small):
    chart, thrower = small.chart, small.movers[0]
    for origin in small.rng.sample(chart.cells, 25):
        if chart.at(origin) not in SOLID and origin not in thrower.cells:
            near = (cell for cell in chart.cells if chart.steps(origin, cell) <= 3 and chart.at(cell) not in SOLID)
            cells = {cell for cell in near if chart.is_clear(origin, cell, SOLID)}
            caught = [each.id for each in small.battle.creatures() if cells.intersection(each.cells)]
            area = small.battle.area(thrower, Action.attack(origin, "bomb"))
            assert (sorted(area.cells), list(area.creatures)) == (sorted(cells), caught)


def test_a_stream_runs_straight_until_something_solid(small):
    chart = small.chart
    for user in [each for each in small.movers if len(each.cells) == 1]:
        for first in [cell for cell in chart.neighbours(user.cell) if chart.at(cell) not in SOLID]:
            step = chart.centre(first) - chart.centre(user.cell)
            ray = [chart.cell_at(chart.centre(user.cell) + step * n) for n in range(1, 6)]
            cells = [cell for cell in ray if chart.at(cell) not in SOLID and chart.is_clear(user.cell, cell, SOLID)]
            assert list(small.battle.area(user, Action.attack(first, "jet")).cells) == cells


def test_a_move_provokes_exactly_those_whose_reach_it_leaves(wide):
    battle, provoked = wide.battle, 0
    battle.ask_reactions = True
    for mover in wide.movers[:16]:
        if not (cells := list(battle.reachable(mover))):
            continue
        goal = wide.rng.choice(cells)
        places = [wide.chart.shifted(mover.cells, cell) for cell in (mover.cell, *battle.path(mover, goal))]
        near = [enemy for enemy in wide.enemies(mover) if battle.distance(mover, enemy) <= 70]
        threats = [{enemy.id for enemy in near if wide.threatens(enemy, place)} for place in places]
        asked = []
        battle.act(mover, Action.move(goal))
        while hasattr(question := battle.advance(), "options"):
            asked.append(question.creature)
            battle.answer(None)
        assert asked == [id for before, after in pairwise(threats) for id in sorted(before - after)]
        provoked += len(asked)
    assert provoked


def test_a_spare_roll_finds_the_nearest_enemy_as_they_fall(wide):
    battle, chart, redirected = wide.battle, wide.chart, 0
    battle.events = True
    for shooter in wide.movers[:12]:
        seen = [each for each in wide.enemies(shooter) if battle.why_not(shooter, Action.attack(each, "gun")) is None]
        if not seen:
            continue
        target = seen.pop(wide.rng.randrange(len(seen)))
        gaps = {each.id: chart.gap(shooter.cells, each.cells) for each in seen}
        with rolling(battle, *([20, 1] if gaps else [20])):
            battle.act(shooter, Action.attack(target, "gun"))
        for roll in [event for event in battle.drain() if isinstance(event, events.AttackRolled)][1:]:
            assert gaps[roll.target] == min(gaps.values())
            redirected += 1
    assert redirected
