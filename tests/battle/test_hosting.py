import json
import pickle

import esper
import pytest

import affray
from affray import Action, AffrayError, Battle, spec
from affray._battle.scripting import rolling
from affray.ecs import ActionPoints, BodyPartHP, Conditions, Identity, Reach, Size


def test_a_spawned_creature_joins_the_fight(battle):
    with rolling(battle, 15):
        wolf = battle.spawn("wolf", "red", (5, 5), name="Fang", meta={"tame": True})
    assert (wolf.id, wolf.cell, wolf.meta["tame"], battle.creature("Fang")) == (3, (5, 5), True, wolf)
    battle.act(0, Action.end_turn())
    assert battle.advance().creatures == (3,)


def test_a_new_kind_brings_its_own_entries(battle):
    fork = {"weapons": {"fork": spec.Weapon(damage="3d4", damage_type="hellfire")}}
    imp = battle.spawn("imp", "blue", entry=spec.Creature(hp=7, weapons=["fork"]), entries=fork)
    x, y, width, height = battle.teams[1].deploy
    assert x <= imp.cell[0] < x + width and y <= imp.cell[1] < y + height
    assert (imp.hp, imp.weapons[0].name, battle.spawn("imp", "red").max_hp) == (7, "fork", 7)


def test_a_name_means_the_namesake_that_is_most_there(battle):
    veteran = battle.creature("Mira").export()
    battle.remove("Mira")
    assert battle.creature("Mira").status == "removed"
    second = battle.spawn(veteran, "red")
    battle.damage("Mira", 99)
    assert battle.creature("Mira") == second
    third = battle.spawn(veteran, "red")
    assert battle.creature("Mira") == third
    battle.heal(second, 1)
    with pytest.raises(AffrayError, match='2 units are named "Mira"'):
        battle.creature("Mira")
    battle.remove(second), battle.remove(third)
    assert battle.creature("Mira") == third


def test_a_team_can_start_empty_and_grow_into_a_crowd(yard):
    battle = Battle(yard.with_changes({"teams.red.units": {}}), 1)
    for _ in range(40):
        battle.spawn("hero", "red")
    assert len({creature.cell for creature in battle.creatures()}) == 42
    assert battle.run().winner == "red"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda b: b.spawn("thug", "red", (2, 1)), "another creature is in the way"),
        (lambda b: b.spawn("ogre", "red", (9, 5)), "the map's edge"),
        (lambda b: b.spawn("orge", "red"), 'did you mean "ogre"'),
        (lambda b: b.spawn("thug", "rde"), 'did you mean "red"'),
        (lambda b: b.spawn("thug", None), "name a team"),
        (lambda b: b.spawn(spec.Creature(hp=1), "red"), "entry="),
        (lambda b: b.spawn("thug", "red", entry=spec.Creature(hp=1)), "a different entry"),
        (lambda b: b.spawn("thug", "red", entries={"weapons": 3}), "entries are tables"),
        (lambda b: b.spawn("wolf", "red", components=[Reach(10), Conditions("dizzy")]), "no condition"),
        (lambda b: b.spawn("thug", "red", components=[Identity()]), "not a Identity"),
        (lambda b: b.spawn({"kind": "thug", "hp": 0}, "red"), "out of the fight"),
        (lambda b: b.spawn({"kind": "thug", "parts": {"tail": 1}}, "red"), "no part"),
        (lambda b: b.spawn({"kind": "thug", "format": 3}, "red"), "newer affray"),
        (lambda b: b.spawn({"kind": "hero", "weapons": {"gun": {"loaded": -1}}}, "red"), "loaded must be"),
        (lambda b: b.place(0, (4, 2)), "terrain"),
        (lambda b: b.place(0, (10, 0)), "off the 10 by 6 map"),
        (lambda b: b.place(0, "here"), "a pair of whole numbers"),
        (lambda b: b.damage(0, -1), "from 0 to 100,000,000"),
        (lambda b: b.damage(0, 1, part="wing"), "no part"),
        (lambda b: b.heal(0, 2.5), "whole number"),
        (lambda b: b.apply_condition(0, "prone", rounds=10**6), "rounds"),
        (lambda b: b.spend(0, 4), "Mira cannot spend 4 AP: it has 3"),
        (lambda b: b.spend(1), "not its turn"),
        (lambda b: b.set_terrain([(0, 0), (1, 1)], "wall"), "Mira is at (1, 1), and cannot be in wall"),
        (lambda b: b.set_terrain((1, 1), "water"), "cannot be in water"),
        (lambda b: b.set_terrain((0, 0), "lava"), "no terrain"),
        (lambda b: b.set_ai("red", "policy"), "no AI"),
        (lambda b: b.end("green"), "no team"),
    ],
)
def test_a_bad_change_is_refused_whole(battle, change, words):
    before = pickle.dumps(battle)
    with pytest.raises(AffrayError) as caught:
        change(battle)
    assert words in str(caught.value)
    assert (pickle.dumps(battle), battle.drain()) == (before, [])


def test_a_full_map_refuses_a_newcomer():
    teams = {"a": {"units": {"orc": 1}}, "b": {"units": {"orc": 1}}}
    battle = Battle(affray.Scenario(map=spec.Map(width=2, height=1), teams=teams), 1)
    with pytest.raises(AffrayError, match="no room on the map"):
        battle.spawn("orc", "a")
    assert len(battle.creatures()) == 2


def test_typed_damage_meets_resistance_and_soak(battle):
    assert [battle.damage(1, 7, sort) for sort in (None, "Fire", "sonic")] == [7, 1, 6]
    assert battle.creature(1).hp == 6


def test_the_fallen_can_be_raised(battle):
    thug = battle.creature(1)
    battle.damage(thug, 20, nonlethal=True)
    assert (thug.status, battle.creature_at((2, 1))) == ("unconscious", None)
    with pytest.raises(AffrayError, match="thug 1 is unconscious"):
        battle.damage(thug, 1)
    battle.place(0, (2, 1))
    assert battle.heal(thug, 5) == 5
    assert (thug.status, battle.distance(0, thug)) == ("active", 5)


def test_conditions_come_and_go(battle):
    assert battle.apply_condition(0, "slowed", lasting=True)
    assert battle.creature(0).movement == 15
    assert battle.why_not(0, Action.shake_off("slowed")) == "AP cannot end that condition"
    assert [battle.remove_condition(0, "slowed") for _ in range(2)] == [True, False]
    assert battle.creature(0).movement == 30


def test_terrain_changes_for_this_battle_alone(battle, yard):
    twin = battle.clone()
    battle.set_terrain([(5, y) for y in range(6)], "#")
    assert battle.terrain()[:, 5].tolist() == [1] * 6
    assert (6, 1) not in battle.reachable(0)
    assert (6, 1) in twin.reachable(0)
    assert Battle(yard, 1).terrain().sum() == twin.terrain().sum() == 6


def test_components_shape_a_newcomer(battle):
    components = [Reach(20), Size("large"), BodyPartHP(50, 100, {"head": 1}), Conditions("prone"), ActionPoints(5)]
    giant = battle.spawn("thug", "blue", (5, 3), components=components)
    assert (giant.reach, len(giant.cells), giant.hp, giant.max_hp, giant.max_action_points) == (20, 4, 50, 100, 5)
    assert (giant.parts[0].hp, giant.conditions[0].name) == (1, "prone")
    battle.damage(giant, 8)
    assert components[2].total == 42


def test_a_hero_carries_her_state_into_another_scenario(battle):
    battle.act(0, Action.use("mend"))
    battle.act(0, Action.draw("gun"))
    battle.act(0, Action.attack(2))
    battle.damage(0, 9, part="left_leg")
    battle.damage(0, 2, nonlethal=True)
    battle.apply_condition(0, "poisoned")
    with battle.world():
        esper.component_for_entity(battle.entity(0), BodyPartHP).wound("left_leg")
        esper.component_for_entity(battle.entity(0), ActionPoints).maximum = 4
    before, data = battle.creature(0), json.loads(json.dumps(battle.creature(0).export()))
    sequel = Battle(affray.load("duel"), 1)
    after = sequel.spawn(data, "red")
    fields = "name kind hp max_hp nonlethal parts weapons conditions abilities meta speed max_action_points"
    assert [getattr(after, name) for name in fields.split()] == [getattr(before, name) for name in fields.split()]
    assert after.export() == data


def test_every_bundled_creature_can_travel(bundled, yard):
    hazards = {name: entry | {"cells": []} for name, entry in bundled.to_dict().get("hazards", {}).items()}
    sequel = Battle(yard.with_changes({"map": {"width": 40, "height": 40}, "hazards": hazards}), 1)
    for creature in {each.kind: each for each in Battle(bundled, 1).creatures()}.values():
        if creature.entry.speed or creature.entry.fly or not creature.entry.swim:
            assert sequel.spawn(creature.export(), "red").parts == creature.parts


def test_the_host_can_decide_victory(yard):
    battle = Battle(yard.with_changes({"rules.victory": "host"}), 1, humans="red")
    battle.remove(1), battle.remove(2)
    battle.advance()
    battle.act(0, Action.end_turn())
    assert battle.advance().team == "red"
    battle.end("blue")
    assert (battle.result.winner, battle.result.reason, battle.advance()) == ("blue", "host_decided", None)
    assert battle.why_not(0, Action.dash()) == "the battle is over"
