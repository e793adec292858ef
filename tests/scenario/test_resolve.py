import json

import pytest

import affray
from affray._scenario import resolve, stock
from affray.spec import Creature, Scenario


@pytest.mark.parametrize("name", affray.bundled_scenarios())
def test_a_resolved_scenario_stands_alone(name, monkeypatch):
    resolved = resolve(affray.load(name))
    stored = json.dumps(resolved.to_dict())
    assert json.dumps(resolve(resolved).to_dict()) == stored
    monkeypatch.setattr(stock, "key", lambda section, name: None)
    assert json.dumps(resolve(Scenario.from_dict(json.loads(stored))).to_dict()) == stored


def test_only_what_is_used_is_pulled_in(small):
    resolved = resolve(small)
    assert list(resolved.weapons) == ["blade", "unarmed", "scimitar", "shortbow"]
    assert (list(resolved.armors), list(resolved.bodies)) == (["leather"], ["humanoid"])
    assert list(resolved.conditions) == list(stock.tables("conditions"))


def test_references_are_spelled_as_keys(small):
    changes = {
        "conditions.Off-Guard": {"ac": -1},
        "creatures.Orc Chief": {"hp": 9, "off_hand": "Short Sword", "immune": ["Off Guard", "Cold Iron"]},
        "teams.Green Hand": {"units": {"orc-chief": 1}, "allies": "BLUE", "goal": {"defeat": "ZOË_勇者"}},
    }
    resolved = resolve(small.with_changes(changes))
    chief, green = resolved.creatures["Orc Chief"], resolved.teams["Green Hand"]
    assert (chief.off_hand, chief.weapons, chief.immune) == ("shortsword", ("shortsword",), ("off_guard", "cold_iron"))
    assert (green.units, green.goal.defeat) == ({"Orc Chief": 1}, ("Zoë 勇者",))
    assert (green.allies, resolved.teams["blue"].allies) == (("blue",), ("Green Hand",))
    assert resolved.conditions["off_guard"].ac == -1


def test_a_new_kind_moves_nothing(small, refused):
    before = resolve(small)
    imp = Creature(hp=3, body="winged", weapons=["sting"])
    for after in (resolve(small, creatures=["Dragon"]), resolve(before.with_changes({"creatures.imp": imp}))):
        assert len(after.creatures) == len(before.creatures) + 1
        for section in stock.SECTIONS:
            old = list(getattr(before, section).items())
            assert list(getattr(after, section).items())[: len(old)] == old
    assert 'did you mean "dragon"?' in refused(resolve, small, creatures=["dargon"])


def test_one_cell_of_the_size_table_changes(small):
    table = resolve(small.with_changes({"rules.reachable.Medium.large": ["torso", "legs"]})).rules.reachable
    assert (table["medium"]["large"], table["medium"]["huge"]) == (("torso", "leg"), ("lower_leg", "foot"))
    assert [len(row) for row in table.values()] == [5] * 5
