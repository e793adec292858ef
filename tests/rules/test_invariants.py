"""Random scenarios, played by each AI, with what must always hold checked after every tick.

On a build with AFFRAY_CHECKED=1 they also try the kernels' bounds.
"""

import pytest
from random_scenarios import QUICK, SEEDS, SIZES, STOCK, random_scenario

from affray import Battle, events

SOLID = (1, 4)  # Wall and glass.


def check_creature(creature, rules):
    assert 0 <= creature.hp <= creature.max_hp
    assert (creature.hp > creature.nonlethal) == (creature.status in ("active", "waiting"))
    assert creature.strain <= rules.strain_limit
    # Points are unsigned in the store, where a debt would show as a fortune.
    assert creature.action_points <= 10
    assert creature.reaction_points <= rules.reaction_points
    assert all(0 <= part.hp <= part.max_hp and not (part.wounded and part.hp) for part in creature.parts)
    for weapon in creature.weapons:
        assert 0 <= (weapon.loaded or 0) <= (weapon.capacity or 0)
        assert (weapon.spare or 0) >= 0
        assert not (weapon.ready and weapon.dropped_at)


def check_places(battle, terrain):
    solid = [creature for creature in battle.creatures(active=True) if not creature.is_open]
    cells = [(cell, creature) for creature in solid for cell in creature.cells]
    for (x, y), creature in cells:
        assert min(x, y) >= 0
        assert terrain[y][x] not in SOLID
        assert terrain[y][x] != 3 or creature.entry.swim or creature.entry.fly
        assert battle.creature_at((x, y)) == creature
    assert len(dict(cells)) == len(cells)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_scenarios(seed):
    scenario = random_scenario(seed)
    for ai in ("random", "brute", "tactical"):
        battle = Battle(scenario, seed)
        for team in battle.teams:
            battle.set_ai(team.name, ai)
        headless, twin = battle.clone(), None
        terrain, rules = battle.terrain().tolist(), battle.scenario.rules
        battle.events = True
        check_places(battle, terrain)
        for tick in range(200_000):
            battle.tick()
            log = battle.drain()
            for figure in (event.figure for event in log if isinstance(event, events.Updated)):
                check_creature(figure, rules)
            if any(isinstance(event, events.Moved | events.Placed) for event in log):
                check_places(battle, terrain)
            if tick == seed % 40:
                twin = battle.clone()
            if battle.is_over:
                break
        assert battle.result.rounds <= rules.max_rounds
        assert headless.run() == battle.result == (twin or battle).run(), ai


def test_the_scenarios_use_every_stock_weapon_and_technique_on_both_grids_and_in_crowds():
    battles = [Battle(random_scenario(seed), 0) for seed in range(QUICK)]
    entries = [creature.entry for battle in battles for creature in battle.creatures()]
    for section in ("weapons", "techniques"):
        assert set(STOCK[section]) - {name for entry in entries for name in getattr(entry, section)} == set()
    assert {entry.size for entry in entries} == set(SIZES)
    assert len({(battle.scenario.rules.grid, len(battle.creatures()) > 32) for battle in battles}) == 4
