"""The rows for doors, cover, sight, sleepers and hazards."""

import pytest

from affray import ScenarioError
from affray.fastcore.core import NONE, Fact, Ground, Stat, Tag, Trigger, Whom
from affray.spec import Effect

HAZARDS = {
    "mist": {"terrain": "smoke"},
    "embers": {"cells": [[3, 1], [4, 2], [3, 1]], "effects": [{"damage": 4}], "spares_fliers": True},
}


@pytest.mark.parametrize(
    "tables, expected",
    [
        ({}, NONE),
        ({"rules": {"cover": True}}, 1),
        ({"rules": {"corner_cover": 2}}, 1),
        ({"hazards": {"rubble": {"terrain": "cover"}}}, 1),
        ({"rules": {"cover": False, "corner_cover": 2}}, 0),
    ],
)
def test_when_cover_is_on(tables, expected, sheet):
    assert sheet(tables).rows["rules"]["cover"] == expected


def test_drawn_doors_follow_the_objects_row_by_row(sheet):
    hero = sheet({"map": {"rows": ["....+.", ".+.+.."]}, "objects": {"barrel": [[5, 1]]}})
    placed = [
        (hero.compiled.kinds[row["kind"]].name, row["zone"]["x"], row["zone"]["y"]) for row in hero.rows["squads"][1:]
    ]
    assert placed == [("barrel", 5, 1), ("door", 4, 0), ("door", 1, 1), ("door", 3, 1)]
    assert [(row["opens"], row["cover"]) for row in hero.rows["kinds"]] == [(False, 0), (False, 2), (True, 0)]


@pytest.mark.parametrize("body, expected", [("humanoid", True), ("draconic", False), ("crawler", True)])
def test_who_has_a_hand(body, expected, sheet):
    crawler = {"parts": {"bulk": {"share": 100, "details": {"Tiny Hand": "tail"}}}}
    kind = sheet({"bodies": {"crawler": crawler}}, body=body, sight=60).kind
    assert (kind["has_hand"], kind["sight"]) == (expected, 12)


def test_an_individual_has_its_own_stance(sheet):
    teams = {"red": {"stance": "asleep", "units": {"hero": [{}, {"stance": "hold"}]}}, "blue": {}}
    rows = sheet({"teams": teams}).rows
    assert [(row["asleep"], row["holds"]) for row in rows["squads"]] == [(True, False), (False, True)]
    assert [row["asleep"] for row in rows["teams"]] == [True, False]


def test_overwatch_is_one_roll_that_cannot_be_pushed(sheet):
    hero = sheet(weapons=["assault_rifle"], techniques=["overwatch"])
    option = hero.option("assault_rifle", "overwatch")
    assert (option["trigger"], option["cost"], option["push_cost"]) == (Trigger.MOVES_IN_RANGE, 2, NONE)
    assert hero.strike("assault_rifle", "overwatch")["rolls"] == 1


def test_unseen_and_the_new_names(sheet):
    tables = {"conditions": {"veiled": {"unseen": True}}, "passives": {"sly": {"when": "flanking", "to_hit": "cover"}}}
    rows = sheet(tables, passives=["sly"]).rows
    assert rows["conditions"][-1]["stats"][Stat.UNSEEN]
    assert {row["fact"] for row in rows["names"]} == {Fact.FACT_COVER, Fact.FACT_FLANKING}


def test_hazards_have_rows_that_later_tables_keep(sheet):
    hero = sheet({"hazards": HAZARDS})
    mist, embers = hero.rows["hazards"]
    assert hero.compiled.hazards == ("mist", "embers") and (mist["ground"], mist["cell_count"]) == (Ground.SMOKE, 0)
    assert hero.rows["offsets"][embers["first_cell"] :][: embers["cell_count"]] == [
        {"dx": 3, "dy": 1},
        {"dx": 4, "dy": 2},
    ]
    [effect] = hero.effects(embers)
    assert embers["spares_fliers"] and not effect["needs_damage"] and hero.damage(effect["damage"]) == ("4", "untyped")
    entries = {"creatures": {"imp": {"hp": 3, "conditions": "odd"}}, "conditions": {"odd": {"ac": 1}}}
    for later, _ in (hero.compiled.with_kind("mage"), hero.compiled.with_kind("imp", entries=entries)):
        assert later.rows["hazards"] == hero.rows["hazards"]


@pytest.mark.parametrize("to, whom, radius, within", [("target", Whom.THE_TARGET, 2, 0), ("all", Whom.EVERYONE, 0, 2)])
def test_an_effect_that_leaves_a_hazard(to, whom, radius, within, sheet):
    ignite = {"target": "cell", "range": 30, "effects": {"hazard": "Embers", "to": to, "within": 10, "rounds": 3}}
    hero = sheet({"hazards": HAZARDS, "abilities": {"ignite": ignite}}, abilities=["ignite"])
    [effect] = hero.effects(hero.strike(ability="ignite"))
    assert (effect["tag"], effect["amount"], effect["usual"]) == (Tag.OP_HAZARD, 1, {"rounds": 3})
    assert (effect["to"], effect["radius"], effect["within"]) == (whom, radius, within)


def test_the_hosts_effects_and_kinds_name_only_the_scenarios_hazards(sheet):
    compiled = sheet({"hazards": HAZARDS}).compiled
    _, lent = compiled.with_effects((Effect(hazard="EMBERS"),))
    assert lent.rows["operations"][-1]["amount"] == 1
    with pytest.raises(ScenarioError, match='hazard: unknown hazard "ember"'):
        compiled.with_effects((Effect(hazard="ember"),))
    with pytest.raises(ScenarioError, match='"hazards" is not'):
        compiled.with_kind("orc", entries={"hazards": {"gas": {"terrain": "smoke"}}})
