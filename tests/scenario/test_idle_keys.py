"""Keys that load and can do nothing."""

import pytest

import affray
from affray._scenario import stock

TEAMS = {"red": {"units": {"orc": 1}}, "blue": {"units": {"orc": 1}}}
SLOWS = {"condition": "slowed", "save": "reflex"}
TRIPS = {"condition": "prone", "save": "reflex"}
BOW = {"kind": "shoot", "damage": "1d6", "range": 30}
GAS = {"damage": "1d6", "area": {"type": "aerosol"}}

IDLE = {
    "conditions": [
        ({"damage": -10}, "damage"),
        ({"damage": "1d4-4"}, "damage"),
        ({"bonus_damage": -2}, "bonus_damage"),
        ({"damage_type": "fire"}, "damage_type"),
        ({"bonus_damage_type": "fire"}, "bonus_damage_type"),
        ({"value": 2}, "value"),
        ({"ends": "stand"}, "ends"),
        ({"ac": 2, "requires": {"attack": "melee"}}, "requires"),
        ({"to_hit": 2, "requires": {"traits": "finese"}}, "requires"),
        ({"melee_advantage": 1, "requires": {"attack": "ranged"}}, "melee_advantage"),
        ({"immobile": True, "speed_percent": 50}, "speed_percent"),
    ],
    "techniques": [
        ({"trigger": "leaves_reach", "requires": {"attack": "ranged"}}, "trigger"),
        ({"trigger": "moves_in_reach", "requires": {"kinds": "shoot"}}, "trigger"),
        ({"rush": True, "requires": {"attack": "ranged"}}, "rush"),
        ({"area": "arc", "requires": {"attack": "ranged"}}, "area"),
        ({"target": "self", "to_hit": 2, "effects": {"condition": "hasted"}}, "to_hit"),
        ({"trigger": "own_miss", "glancing": True, "advantage": 1}, "advantage"),
        ({"max_increments": 1, "requires": {"attack": "melee"}}, "max_increments"),
        ({"rush": True, "max_distance": 30}, "max_distance"),
        ({"cost": 1, "push_cost": 2}, "push_cost"),
        ({"bonus_damage": -1}, "bonus_damage"),
        ({"requires": {"traits": "light", "without": "light"}}, "requires"),
        ({"effects": {"damage": -3}}, "effects[0].damage"),
        ({"effects": {"disarm": True, "rounds": 2}}, "effects[0].rounds"),
        ({"effects": SLOWS | {"damage_type": "fire"}}, "effects[0].damage_type"),
        ({"effects": SLOWS | {"value": 2}}, "effects[0].value"),
        ({"effects": SLOWS | {"immune": ["living", "undead", "construct"]}}, "effects[0].immune"),
        ({"effects": SLOWS | {"save": "none", "critical": {"end_cost": 2}}}, "effects[0].critical"),
        ({"effects": SLOWS | {"critical": {"stand_cost": 1}}}, "effects[0].critical.stand_cost"),
        ({"effects": SLOWS | {"rounds": 1, "critical": {"flat_checks": 3}}}, "effects[0].critical.flat_checks"),
        ({"effects": TRIPS | {"flat_check": 10}}, "effects[0].flat_check"),
    ],
    "abilities": [
        ({"heal": -5}, "heal"),
        ({"heal": 5, "range": 30}, "range"),
        ({"heal": 5, "target": "ally", "range": 0}, "target"),
    ],
    "weapons": [
        ({"damage": -5}, "damage"),
        ({"area": {"type": "grenade"}, "range": 20}, "damage"),
        (BOW | {"extra_damage": {"fire": -1}}, "extra_damage.fire"),
        (BOW | {"bonus_damage_type": "fire"}, "bonus_damage_type"),
        (BOW | {"reach": 10}, "reach"),
        (BOW | {"traits": "reach"}, "traits"),
        (BOW | {"reload": 2}, "reload"),
        (BOW | {"fire": "flotto", "count": 5}, "count"),
        (BOW | {"capacity": 6, "count": 6, "ammunition": 12}, "ammunition"),
        (BOW | {"damage": 0, "on_hit": SLOWS}, "on_hit[0]"),
        ({"kind": "fling", "damage": 1, "max_range": 5}, "max_range"),
        ({"on_hit": SLOWS, "damage_ability": "wisdom"}, "damage_ability"),
        (GAS | {"range": 30}, "range"),
        (GAS | {"to_hit": 3}, "to_hit"),
        (GAS | {"area": {"type": "aerosol", "mask": "@##", "size": 20}}, "area.size"),
    ],
    "bodies": [
        ({"parts": {"blob": {"share": 100}}, "all_legs": "crippled"}, "all_legs"),
        ({"parts": {"blob": {"share": 100, "wound_is_local": True}}}, "parts.blob.wound_is_local"),
        ({"parts": {"blob": {"share": 100, "wound_is_local": True, "wound": "slowed"}}}, "parts.blob.wound"),
    ],
    "creatures": [
        ({"blocks": True}, "blocks"),
        ({"immune": "charmed"}, "immune"),
        ({"resist": {"poisoned": 5}}, "resist"),
        ({"resist": {"fire": 5}, "immune": "fire"}, "resist"),
        ({"vulnerable": "silver"}, "vulnerable"),
        ({"immune": "slowed", "conditions": "slowed"}, "conditions"),
        ({"ac": 15, "ac_bonus": 1}, "ac_bonus"),
        ({"type": "object", "weapons": "club"}, "weapons"),
        ({"raw": 1}, "raw"),
        ({"casting_ability": "wisdom"}, "casting_ability"),
        ({"weapons": "club", "two_weapon_training": True}, "two_weapon_training"),
        ({"weapons": "greatsword", "off_hand": "dagger"}, "off_hand"),
        ({"weapons": "longbow", "split": 2}, "split"),
        ({"weapons": "club", "split_fling": True}, "split_fling"),
        ({"weapons": "longbow", "damage_abilities": "dexterity"}, "damage_abilities"),
        ({"bonus_damage": -1}, "bonus_damage[0]"),
        ({"action_points": 0, "abilities": "second_wind"}, "abilities"),
        ({"reaction_points": 0, "strength": 3, "weapons": "pike", "techniques": "brace"}, "techniques"),
    ],
    "teams": [
        ({"goal": {}}, "goal"),
        ({"units": {"orc": 1}, "goal": {"reach": [0, 0, 2, 2], "count": 2}}, "goal.count"),
        ({"waves": {"round": 2, "units": {}}}, "waves[0]"),
        ({"waves": {"round": 2, "units": {"orc": [[0, 0]]}, "deploy": [0, 0, 2, 2]}}, "waves[0].deploy"),
        ({"units": {"barrel": {"conditions": "prone"}}}, "units.barrel[0].conditions"),
        ({"units": {"skeleton": {"conditions": "poisoned"}}}, "units.skeleton[0].conditions"),
    ],
}


def warned_of(**sections):
    scenario = affray.Scenario.from_dict(sections | {"teams": TEAMS | sections.get("teams", {})})
    return [warning.split(": ")[0] for warning in scenario.warnings]


@pytest.mark.parametrize("section, entry, key", [(section, *case) for section in IDLE for case in IDLE[section]])
def test_an_idle_key_is_named(section, entry, key):
    entry = {"hp": 9} | entry if section == "creatures" else entry
    assert warned_of(**{section: {"it": entry}}) == [f"{section}.it.{key}"]


def test_a_melee_trigger_is_idle_for_a_creature_that_only_shoots():
    techniques = {"snap": {"trigger": "leaves_reach"}}
    for weapon, expected in (("longbow", ["creatures.it.techniques"]), ("club", [])):
        creature = {"hp": 9, "weapons": weapon, "techniques": "snap"}
        assert warned_of(techniques=techniques, creatures={"it": creature}) == expected


def test_a_goal_that_cannot_be_judged_or_met():
    assert warned_of(rules={"victory": "host"}, teams={"it": {"goal": {"survive": 3}}}) == ["teams.it.goal.survive"]
    walled = {"map": {"rows": ["#" + "." * 11] + ["." * 12] * 11}, "teams": {"it": {"goal": {"reach": [0, 0, 1, 1]}}}}
    assert warned_of(**walled) == ["teams.it.goal.reach"]


def test_keys_that_something_else_gives_a_use_are_not_idle():
    hero = {"hp": 9, "immune": ["holy", "marked"], "abilities": ["haste", "ritual"], "weapons": "censer"}
    assert not warned_of(
        conditions={"marked": {}},
        weapons={"censer": BOW | {"damage_type": "holy", "damage_ability": "wisdom"}},
        abilities={"ritual": {"cost": 4, "heal": 5}},
        creatures={"hero": hero | {"damage_abilities": "charisma"}},
    )


def test_the_stock_has_none():
    assert warned_of(**{section: stock.tables(section) for section in stock.SECTIONS}) == []


@pytest.mark.parametrize("name", affray.bundled_scenarios())
def test_no_bundled_scenario_has_any(name):
    assert affray.load(name).warnings == ()
