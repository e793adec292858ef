import copy
import json
import pickle

import numpy as np
import pytest

import affray
from affray import spec
from affray._spec.model import Model
from affray.spec import Area, Creature, Effect, Individual, Map, Scenario, Team, Technique, Weapon, WeaponFilter

MODELS = [each for each in map(vars(spec).get, spec.__all__) if issubclass(each, Model)]


@pytest.mark.parametrize("model", MODELS)
def test_every_field_is_described(model):
    assert all(field.description for field in model.model_fields.values())


@pytest.mark.parametrize(
    "key, typed, meant",
    [
        ("speed", "30 ft", 30),
        ("speed", "30ft.", 30),
        ("speed", "30'", 30),
        ("strength", "+2", 2),
        ("strength", "−2", -2),
        ("strength", np.int8(3), 3),
        ("hp", 20.0, 20),
        ("hp", "59 (7d10 + 21)", "7d10+21"),
        ("hp", "1,200", 1200),
        ("hp", "２０", 20),
        ("hp", "7D10 + 21", "7d10+21"),
        ("size", " Large", "large"),
        ("armor", "+3", 3),
        ("armor", ["Plate", 2.0], ("Plate", 2)),
        ("resist", {"Cold Iron": "5", "fire": "Half"}, {"cold_iron": 5, "fire": "half"}),
        ("casting_ability", "WIS", ("wisdom",)),
        ("bonus_damage", "d6", (spec.BonusDamage(damage="1d6"),)),
        ("split_fling", "yes", True),
    ],
)
def test_values_as_typed(key, typed, meant):
    value = getattr(Creature(**{"hp": 1, key: typed}), key)
    assert value == meant and isinstance(value, type(meant))


@pytest.mark.parametrize(
    "model, fields, cause",
    [
        (Creature, {}, "hp: is required"),
        (Creature, {"hp": 20.5}, "hp: must be a whole number, not 20.5"),
        (Creature, {"hp": True}, "hp: must be a whole number, not true"),
        (Creature, {"hp": "1d4-9"}, "never rolls a hit point"),
        (Creature, {"hp": float("nan")}, "whole number"),
        (Creature, {"hp": 1, "speed": "9 m"}, 'whole number of feet, not "9 m"'),
        (Creature, {"hp": 1, "strength": "1,5"}, "whole number"),
        (Creature, {"hp": 1, "strenght": 2}, 'strenght: unknown key; did you mean "strength"?'),
        (Creature, {"hit_points": 1}, 'did you mean "hp"?'),
        (Creature, {"hp": 1, "dex": 1}, 'did you mean "dexterity"?'),
        (Creature, {"hp": 1, "armor": 1, "armour": 2}, "given twice"),
        (Creature, {"hp": 1, "size": "lrage"}, 'did you mean "large"?'),
        (Creature, {"hp": 1, "weapons": ["claw", "Claw"]}, "listed twice"),
        (Creature, {"hp": 1, "resist": {"fire": 1, "Fire": 2}}, "same name"),
        (Creature, {"hp": 1, "meta": {"sprite": object()}}, "meta.sprite: must be text"),
        (Creature, {"hp": 1, "ranks": {1: 2}}, "ranks"),
        (Weapon, {"damage": "2d"}, "damage: bad dice"),
        (Weapon, {"damage": {"big": "1d4"}}, "damage.big"),
        (Weapon, {"fire": "flotto"}, 'needs kind = "shoot"'),
        (Weapon, {"kind": "shoot", "fire": "flotto", "capacity": 14}, "at least 15"),
        (Weapon, {"ammunition": 5}, "needs a capacity"),
        (Weapon, {"on_hit": [{"condition": "a"}, {"condition": "a", "dc": 5}]}, "on_hit[1].dc: needs a save"),
        (Area, {"type": "aerosol", "mask": "##"}, "exactly one @"),
        (Area, {"type": "aerosol", "mask": "@" + "#" * 31}, "more than 30 cells"),
        (Area, {"type": "grenade", "save": "reflex"}, "go together"),
        (Technique, {"target": "self"}, "needs an effect"),
        (spec.Ability, {}, "does nothing"),
        (spec.Body, {"parts": {"a": {"share": 60}, "b": {"share": 39.9}}}, "total 99.9"),
        (spec.Part, {"share": 33.33}, "one decimal"),
        (spec.Goal, {"count": 2}, "reach: is required"),
        (Team, {"units": {"orc": [1, 2]}}, "write [[1, 2]]"),
        (Team, {"units": {"orc": [[1, -2]]}}, "units.orc[0][1]: must be from 0"),
        (Team, {"deploy": [0, 0, 0, 5]}, "deploy[2]: must be from 1"),
        (Map, {"rows": "...\n..\n..."}, "rows[1]: the rows are ragged"),
        (Map, {"rows": "...\n.x."}, '"x" at x = 1, y = 1'),
        (Map, {"rows": [[0, 7]]}, "rows[0][1]"),
        (Map, {"rows": "..", "width": 3}, "the rows make it 2"),
        (Map, {"rows": "..", "scale": 2049}, "the limit is 4,096"),
    ],
)
def test_building_wrongly(model, fields, cause, refused):
    assert cause in refused(model, **fields)


@pytest.mark.parametrize(
    "model, others, key, most",
    [
        (Creature, {}, "hp", 100_000_000),
        (Creature, {"hp": 1}, "strength", 100),
        (Creature, {"hp": 1}, "ac", 1000),
        (Creature, {"hp": 1}, "soak", 1_000_000),
        (Creature, {"hp": 1}, "fly", 1000),
        (Creature, {"hp": 1}, "reach", 100),
        (Creature, {"hp": 1}, "split", 8),
        (Weapon, {}, "attacks", 16),
        (Weapon, {}, "range", 100_000),
        (Weapon, {}, "capacity", 30_000),
        (Weapon, {}, "damage", 1_000_000),
        (Area, {"type": "grenade"}, "size", 150),
        (Technique, {}, "advantage", 8),
        (Technique, {}, "cost", 100),
        (Effect, {"condition": "a"}, "rounds", 30_000),
        (spec.Rules, {}, "max_rounds", 1_000_000),
        (Map, {}, "width", 4096),
    ],
)
def test_limits(model, others, key, most, refused):
    assert int(getattr(model(**others, **{key: most}), key)) == most
    assert f"{most:,}" in refused(model, **others, **{key: most + 1})


@pytest.mark.parametrize("fire", ["Sotto-2", "Shoot-2", "sotto 2", "SOTTO_2"])
def test_rates_of_fire(fire):
    assert Weapon(kind="Shoot", fire=fire).fire == "sotto-2"


def test_what_a_weapon_implies():
    flask = Weapon(damage="1d6", area=Area(type="splash"), range=10)
    assert (flask.kind, flask.count, flask._farthest) == ("fling", 1, 50)
    assert set(flask.traits) == {"touch", "consumable", "thrown"}
    breath = Weapon(traits=["natural"], area=Area(type="aerosol"))
    assert (breath.kind, breath.count, breath.range, breath.area.shape) == ("shoot", None, None, "cone")
    assert Weapon(kind="shoot", capacity=1, area=Area(type="grenade")).count is None
    assert Weapon(kind="fling", range=30)._farthest == 300
    assert not Weapon(on_hit=[Effect(condition="dazed")]).on_hit[0].needs_damage
    assert Weapon(damage="1", on_hit=[Effect(condition="dazed")]).on_hit[0].needs_damage


def test_dice_by_size_take_the_nearest():
    weapon = Weapon(damage={"Small": "1d4", "large": 6})
    assert [weapon._damage_for(size) for size in ("fine", "medium", "large", "huge")] == ["1d4", "1d4", "6", "6"]


def test_filters():
    dagger = Weapon(damage_type=["piercing", "slashing"], traits=["light", "thrown"], range=10)
    revolver = Weapon(kind="shoot", capacity=6)
    for fields, allowed in [
        ({}, [dagger, revolver]),
        ({"attack": "melee"}, [dagger]),
        ({"attack": "ranged"}, [dagger, revolver]),
        ({"kinds": ["fling"]}, [dagger]),
        ({"attack": "melee", "kinds": ["fling"]}, []),
        ({"damage_types": ["fire", "slashing"]}, [dagger]),
        ({"traits": ["light", "reach"]}, []),
        ({"without": ["Light", "reach"]}, [revolver]),
        ({"min_capacity": 6}, [revolver]),
        ({"min_capacity": 7}, []),
    ]:
        assert list(filter(WeaponFilter(**fields)._allows, [dagger, revolver])) == allowed, fields
    assert not WeaponFilter(attack="melee")._allows(dagger, "ranged")


@pytest.mark.parametrize(
    "fields, by_check, usual, critical",
    [
        ({}, True, (15, 1, 1), (15, 2, 2)),
        ({}, False, (0, 0, 0), (0, 0, 0)),
        ({"rounds": 3}, True, (0, 0, 0), (0, 0, 0)),
        ({"rounds": 3, "flat_check": 11}, True, (11, 1, 0), (11, 2, 0)),
        ({"flat_check": "none", "critical": {"end_cost": 3}}, True, (0, 0, 1), (0, 0, 3)),
    ],
)
def test_how_a_condition_ends(fields, by_check, usual, critical):
    effect = Effect(condition="dazed", **fields)
    assert (effect._ending(by_check), effect._ending(by_check, critical=True)) == (usual, critical)


def test_maps_from_arrays():
    codes = [[0, 1, 2], [3, 4, 5]]
    drawn = Map(rows=".#:\n~=%")
    forms = (codes, np.array(codes), np.array(codes, float), np.array([list(".#:"), list("~=%")]), [".#:", "~=%"])
    assert all(Map.from_array(form) == drawn for form in forms)
    assert (drawn.width, drawn.height, drawn.to_array().tolist()) == (3, 2, codes)
    assert Map.from_array(np.eye(2, dtype=bool)).rows == ("#.", ".#")
    assert Map(rows=".#", scale=2).rows == ("..##", "..##")
    assert Map(width=3, height=2).to_array().tolist() == [[0] * 3] * 2


def test_code_says_what_a_file_says(small):
    built = Scenario(
        map=Map(rows=["..#...", "......"]),
        weapons={"blade": Weapon(damage="1d8", damage_type="slashing", traits=["two_handed"])},
        creatures={"hero": Creature(hp=20, strength=2, armor=3, weapons=["blade"], techniques=["pommel_strike"])},
        teams={
            "red": Team(units={"hero": [Individual(name="Zoë 勇者", at=(0, 0))]}),
            "blue": Team(units={"goblin": 2}),
        },
    )
    assert built == small and hash(built) == hash(small)


def test_code_gets_the_same_checks(small, refused):
    assert 'did you mean "goblin"' in refused(Scenario, teams={"a": Team(units={"gobiln": 1}), "b": Team()})
    assert "two teams" in refused(small.model_copy, update={"teams": {}})
    assert "hp" in refused(Creature(hp=1).model_copy, update={"hp": 0})
    assert "score" in Scenario(creatures={"a": Creature(hp=1, wisdom=14)}, teams={"a": Team(), "b": Team()}).warnings[0]


def test_nothing_can_be_changed(small):
    for change in (lambda: setattr(small.rules, "wounds", False), small.creatures.clear, small.teams["red"].meta.clear):
        with pytest.raises(affray.AffrayError, match="cannot be changed"):
            change()


def test_round_trips(small):
    scenario = small.with_changes(
        {
            "techniques.brace.push_cost": "none",
            "weapons.puff": Weapon(area=Area(type="aerosol", shape="burst")),
            "creatures.hero.meta": {"Sprite": None, "sprite": [1, {"a": 2.5}]},
            "creatures.hero.weapon_proficiencies": [],
        }
    )
    assert scenario.techniques["brace"].push_cost is None
    assert scenario.creatures["hero"].meta == {"Sprite": None, "sprite": [1, {"a": 2.5}]}
    assert Scenario.from_dict(json.loads(json.dumps(scenario.to_dict()))) == scenario
    assert json.loads(scenario.model_dump_json(warnings="error"))["teams"]["red"]["units"]["hero"][0]["at"] == [0, 0]
    assert pickle.loads(pickle.dumps(scenario)) == copy.deepcopy(scenario) == scenario


def test_errors_cross_processes():
    with pytest.raises(affray.ScenarioError) as caught:
        Creature(size=3)
    assert [each.path for each in pickle.loads(pickle.dumps(caught.value)).problems] == [("size",), ("hp",)]


@pytest.mark.parametrize("data", [{"Grid": "hex"}, {"map": {"Grid": "hex"}}])
def test_a_rule_in_the_wrong_table_is_pointed_home(data):
    with pytest.raises(affray.ScenarioError, match=r"Grid: unknown key; did you mean rules\.grid\?"):
        Scenario.from_dict(data)
