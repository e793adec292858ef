"""Objects that block lines."""

import pytest

from affray import Action, events

HALL = """
    ...#....
    ...#....
    ...#....
    ...#....
    ..H.F...
    ...#....
    ...#....
"""
DOOR = {"door": [[3, 4]]}
BOMB = {"kind": "fling", "damage": 4, "range": 30, "area": {"type": "grenade", "size": 15}, "count": 3}


@pytest.mark.parametrize("weapon", ["longbow", "pike", "pistol"])
def test_nothing_passes_a_door_while_it_stands(fight, weapon):
    hero, foe = fight({"weapons": [weapon]}, {"weapons": ["pike"]}, picture=HALL, objects=DOOR)
    assert hero.cannot_attack(foe) == "no_line"
    assert hero.cell not in hero.battle.danger(hero)
    hero.battle.damage(hero.battle.creature_at((3, 4)), 100)
    assert hero.battle.why_not(hero, Action.attack(foe)) is None


def test_other_objects_block_no_line_unless_they_say_so(fight):
    crate = {"crate": {"extends": "barrel", "blocks": True}}
    for kind, why in (("barrel", None), ("crate", "there is no clear line to the target")):
        hero, foe = fight({"weapons": ["pistol"]}, feet=20, objects={kind: [[6, 4]]}, creatures=crate)
        assert hero.battle.why_not(hero, Action.attack(foe)) == why


def test_a_door_that_is_spawned_blocks(fight):
    hero, foe = fight({"weapons": ["pistol"]}, picture=HALL, creatures={"gate": {"extends": "door"}})
    assert hero.battle.why_not(hero, Action.attack(foe)) is None
    hero.battle.spawn("gate", "blue", (3, 4))
    assert hero.cannot_attack(foe) == "no_line"


@pytest.mark.parametrize("aim", [(2, 4), (3, 4)])
def test_a_blast_harms_a_door_and_nothing_behind_it(fight, aim):
    picture = HALL.replace("..H.F", "H...F")
    hero, foe = fight({"weapons": ["bomb"]}, picture=picture, objects=DOOR, weapons={"bomb": BOMB})
    cells = hero.attack(aim, rolls=[1000]).only(events.AreaCovered).cells
    assert (3, 4) in cells and max(x for x, _ in cells) == 3
    assert foe.lost == 0


def test_a_stray_grenade_stops_short_of_a_door(fight):
    picture = HALL.replace("..H.F", "H...F")
    hero, _ = fight({"weapons": ["bomb"]}, picture=picture, objects=DOOR, weapons={"bomb": BOMB})
    assert hero.attack((2, 4), rolls=[400, 1, 3]).only(events.Scattered).cell == (2, 4)
