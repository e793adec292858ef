import json
import tomllib

import jsonschema
import pytest

import affray
from affray._scenario import files, resolve, schema, stock
from affray._scenario.units import groups
from affray._spec.values import SIZES

STOCK = {section: dict(stock.tables(section)) for section in stock.SECTIONS}


def test_all_the_stock_loads_together_without_a_warning():
    scenario = affray.Scenario.from_dict({**STOCK, "teams": {"a": {}, "b": {}}})
    assert scenario.warnings == () and len(scenario.techniques) == 22


def test_the_tally_of_the_techniques():
    techniques = [stock.entry("techniques", name) for name in STOCK["techniques"] if name != "overwatch"]
    riders = [each.effects[0] for each in techniques if each.effects and each.target == "enemy"]
    assert sorted(rider.save for rider in riders) == ["fortitude"] * 11 + ["reflex"] * 4
    assert sum(bool(rider.immune) for rider in riders) == 4
    assert sum(not rider.needs_damage for rider in riders) == 2
    assert sum(each.skill == "ranged" for each in techniques) == 5
    assert {(each.cost, each.push_cost) for each in techniques} == {(2, 1)}


def test_natural_weapons_scale():
    def track(name):
        return " ".join(map(stock.entry("weapons", name)._damage_for, SIZES))

    assert track("bite") == track("hoof") == "1 1d2 1d3 1d4 1d6 1d8 1d10 2d6 3d6"
    assert track("claw") == track("unarmed") == "0 1 1d2 1d3 1d4 1d6 1d8 1d10 2d6"


def test_the_bundled_scenarios_show_everything():
    scenarios = [resolve(affray.load(name)) for name in affray.bundled_scenarios()]
    fielded = [(each, each.creatures[group.kind]) for each in scenarios for group in groups(each)]
    weapons = [scenario.weapons[name] for scenario, creature in fielded for name in creature.weapons]
    assert [each.warnings for each in scenarios] == [()] * len(scenarios)
    assert {name for _, creature in fielded for name in creature.techniques} == set(STOCK["techniques"])
    assert {creature.size for _, creature in fielded} == set(SIZES)
    assert {each.rules.grid for each in scenarios} == {"square", "hex"}
    assert {each.kind for each in weapons} == {"strike", "fling", "shoot"}
    assert {each.fire for each in weapons} == {"single", "sotto-2", "sotto-3", "flotto"}
    assert {(each.area.type, each.kind, each.area.targeted) for each in weapons if each.area} == {
        ("splash", "fling", False),
        ("grenade", "fling", False),
        ("grenade", "shoot", False),
        ("aerosol", "shoot", False),
        ("aerosol", "shoot", True),
    }
    assert {trait for each in weapons for trait in each.traits} >= {"natural", "unarmed", "spell", "touch", "reach"}


@pytest.fixture(scope="module")
def printed():
    return json.loads(json.dumps(schema.json_schema()))


def test_the_schema_accepts_what_is_shipped(printed):
    jsonschema.Draft202012Validator.check_schema(printed)
    written = [tomllib.loads(path.read_text(encoding="utf-8")) for path in files.bundled().values()]
    for table in (*written, STOCK, resolve(affray.load("doorway")).to_dict()):
        jsonschema.Draft202012Validator(printed).validate(table)


@pytest.mark.parametrize("entry", [{}, {"hp": 0}, {"hp": 1, "strenght": 1}, {"hp": 1, "size": "big"}])
def test_the_schema_refuses(entry, printed):
    assert not jsonschema.Draft202012Validator(printed).is_valid({"creatures": {"a": entry}})


@pytest.mark.parametrize("name", ["breach", "delve"])
def test_the_battlefields_are_fair_fights(name):
    result = affray.simulate(name, 1000, seed=1)
    assert 400 <= next(iter(result.teams.values())).wins <= 600 and result.draws <= 10


@pytest.mark.parametrize("section", [section for section in STOCK if STOCK[section]])
def test_entries_parsed_one_by_one_are_those_of_the_whole_file(section):
    assert list(STOCK[section].items()) == list(tomllib.loads(stock._text(section))[section].items())
