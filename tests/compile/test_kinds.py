import gc
import json
import weakref

import pytest

from affray._compile import Compiled, compile_scenario
from affray._scenario import bundled_scenarios, load, stock
from affray.spec import Creature, ScenarioError

ARMORS = {"armors": {"plate": {"bonus": 8, "max_dexterity": 1, "category": "heavy"}, "silk": {"bonus": 1}}}
LEGS, ARMS = {"left_leg", "right_leg"}, {"left_arm", "right_arm"}


@pytest.mark.parametrize(
    "hero, ac, touch, dexterity",
    [
        ({"defense": 2, "dexterity": 3, "armor": 4, "shield": 1, "ac_bonus": 1}, 21, 16, 3),
        ({"dexterity": 3, "armor": ["plate", "silk", 4]}, 19, 11, 1),
        ({"dexterity": -2, "armor": "plate"}, 16, 8, 0),
        ({"dexterity": 3, "armor": ["plate", "silk"], "armor_proficiencies": ["light"]}, 12, 11, 1),
        ({"ac": 17, "dexterity": 2, "armor": 3, "shield": 2}, 17, 12, 2),
        ({"ac": 17, "touch_ac": 9}, 17, 9, 0),
        ({"type": "object"}, 10, 10, 0),
    ],
)
def test_armor_class(sheet, hero, ac, touch, dexterity):
    hero = sheet(ARMORS, **hero)
    assert [hero.kind[key] for key in ("ac", "touch_ac", "dexterity_ac")] == [ac, touch, dexterity]
    assert sum(amount for _, amount in hero.names.ac) == ac


def test_resistances_and_immunities(sheet):
    hero = sheet(resist={"fire": 5, "cold": "half"}, immune=["Poison", "Dazed"], vulnerable="acid", conditions="dazed")
    index = hero.compiled.damage_types.index
    assert hero.kind["resist"][index("fire")] == sum(hero.kind["resist"]) == 5
    assert [hero.kind[key] for key in ("halves", "ignores", "doubles")] == [
        1 << index(name) for name in ("cold", "poison", "acid")
    ]
    assert (hero.kind["immune_conditions"], hero.kind["conditions"]) == (
        1 << hero.compiled.conditions.index("dazed"),
        0,
    )


def test_too_many_damage_types(sheet):
    with pytest.raises(ScenarioError, match="damage type too many; the limit is 32"):
        sheet(resist={f"kind{n}": 1 for n in range(40)})


def test_an_object_is_inert(sheet):
    crate = sheet(type="object", weapons=["club"])
    assert crate.kind["immune_conditions"] == 2 ** len(crate.compiled.conditions) - 1
    assert not ({"speed", "action_points"} & crate.kind.keys() or crate.kind["weapons"][0]["threatens"])


@pytest.mark.parametrize(
    "size, by_attacker",
    [
        ("tiny", ["all", "no legs", "top", "top", "top"]),
        ("medium", ["no head", "all", "top", "top", "top"]),
        ("large", ["legs", "legs", "all", "all", "top"]),
        ("huge", ["legs", "legs", "all", "all", "no legs"]),
        ("colossal", ["legs", "legs", "legs", "no head", "all"]),
    ],
)
def test_the_size_table(sheet, size, by_attacker):
    top = {"head", "torso"}
    parts = {
        "all": top | ARMS | LEGS,
        "top": top,
        "legs": LEGS,
        "no legs": top | ARMS,
        "no head": {"torso"} | ARMS | LEGS,
    }
    hero = sheet(size=size)
    assert [hero.parts(mask) for mask in hero.rows["bodies"][0]["exposed"]] == [parts[n] for n in [*by_attacker, "all"]]


def test_details_follow_the_size_table_and_no_body_is_out_of_reach(sheet):
    leg = {"share": 50, "zone": "leg", "details": {"knee": "leg", "shin": "lower_leg", "toe": "foot"}}
    bodies = {
        "bodies": {"stilt": {"parts": {"top": {"share": 50}, "leg": leg}}, "ball": {"parts": {"all": {"share": 100}}}}
    }
    stilt = sheet(bodies, body="stilt", size="huge")
    assert stilt.rows["parts"][1]["details_barred"] == [0b001, 0b001, 0, 0, 0b111]
    assert stilt.compiled.find_part(0, "Shin") == (1, 2)
    assert sheet(bodies, body="ball", size="huge").rows["bodies"][0]["exposed"] == [1] * 6


def test_a_scenario_is_compiled_once_and_forgotten_with_it():
    scenario = load("duel")
    compiled = weakref.ref(compile_scenario(scenario))
    assert compile_scenario(scenario) is compiled()
    del scenario
    gc.collect()
    assert compiled() is None


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_index_is_in_range(name):
    rows = compile_scenario(load(name)).rows
    for kind in rows["kinds"]:
        for option in rows["options"][kind["first_option"] :][: kind["option_count"]]:
            assert option["needs_ready"] < 1 << kind["weapon_count"] and option["counter"] < kind["counter_count"]
            for strike in rows["strikes"][option["first_strike"] :][: option["strike_count"]]:
                assert strike["weapon"] < kind["weapon_count"] and strike["area"] < len(rows["areas"])
                assert strike.get("limbs", 0) < 1 << rows["bodies"][kind["body"]]["part_count"]
                assert strike["first_effect"] + strike["effect_count"] <= len(rows["effects"])


def test_new_kinds_move_no_index_and_can_be_repeated():
    start = compile_scenario(load("duel"))
    entries = {
        "creatures": {"imp": Creature(hp="3d7", weapons=["hex"], resist={"void": 2})},
        "weapons": {"hex": {"damage": "1d13", "damage_type": "void", "on_hit": {"condition": "cursed"}}},
        "conditions": {"cursed": {"damage": "1d17", "damage_type": "woe"}},
    }
    grown, imp = start.with_kind("Imp", entries=entries)
    grown, dragon = grown.with_kind("dragon")
    grown, big = grown.with_kind("imp", "Huge")
    assert (imp, dragon, big) == tuple(range(len(start.kinds), len(start.kinds) + 3))
    assert grown.rows["kinds"][big]["shape"] == 2
    assert grown.with_kind("imp", "medium") == grown.with_kind("imp", entries=entries) == (grown, imp)
    for table in ("dice", "conditions", "effects", "options", "parts", "bodies", "kinds", "squads"):
        assert grown.rows[table][: len(start.rows[table])] == start.rows[table]
    assert grown.damage_types[: len(start.damage_types)] == start.damage_types
    cursed = 1 << grown.conditions.index("cursed")
    assert grown.rows["strikes"][0] == start.rows["strikes"][0] | {
        "boosts": start.rows["strikes"][0]["boosts"] | cursed
    }
    assert Compiled.of(grown.origin).with_additions(json.loads(json.dumps(grown.additions))).rows == grown.rows


def test_every_stock_creature_can_join():
    start = compile_scenario(load("duel"))
    for name in stock.tables("creatures"):
        grown, index = start.with_kind(name)
        assert grown.kinds[index].name == name


@pytest.mark.parametrize(
    "arguments, message",
    [
        (("ogr",), 'did you mean "ogre"'),
        (("ogre", "vast"), "not a choice"),
        (("imp", None, {"creatures": {"imp": {"hp": 0}}}), r"creatures\.imp\.hp"),
        (("ogre", None, {"weapons": {"unarmed": {"damage": 9}}}), "different entry"),
        (("ogre", None, {"teams": {}}), '"teams" is not'),
    ],
)
def test_bad_additions(arguments, message):
    with pytest.raises(ScenarioError, match=message):
        compile_scenario(load("duel")).with_kind(*arguments)


def test_a_bonus_of_might_alone_has_the_weapons_damage_type():
    compiled = compile_scenario(load("duel"))
    prepared = compiled.rows["conditions"][compiled.conditions.index("prepared")]
    assert (prepared["bonus"]["dice"], prepared["bonus"]["type"]) == (0, -1)
