"""What a scenario can say of doors, cover, sight and hazards, and what is refused."""

import jsonschema
import numpy as np
import pytest

import affray
from affray import rl
from affray._scenario import resolve, schema
from affray.spec import Hazard, Map, Scenario

BURN = {"damage": "1d6", "damage_type": "fire"}
FIELD = {
    "rules": {"fog": True, "flanking": True, "corner_cover": 1, "max_rounds": "none"},
    "map": {"rows": ["..#.o.", "..+...", "..=..~"]},
    "hazards": {"embers": {"cells": [[3, 0], [5, 2]], "effects": [BURN], "terrain": "smoke"}},
    "teams": {"red": {"units": {"guard": 1}}, "blue": {"units": {"orc": 1}, "stance": "asleep"}},
}


@pytest.fixture(scope="module")
def field():
    return Scenario.from_dict(FIELD)


def test_it_survives_being_written_out(field):
    assert field.warnings == () and Scenario.from_dict(field.to_dict()) == field
    assert resolve(Scenario.from_dict(resolve(field).to_dict())) == resolve(field)
    jsonschema.Draft202012Validator(schema.json_schema()).validate(resolve(field).to_dict())


def test_the_new_letters_in_arrays_and_at_scale():
    assert Map.from_array(np.array([["o", "+"]])).to_array().tolist() == [[6, 0]]
    assert Map.from_array([[6, "+"]]).rows == ("o+",)
    assert Map(rows="o +", scale=2).rows == ("oo++",) * 2


def test_hazards_take_one_cell_or_an_array():
    assert Hazard(cells=[1, 2]).cells == Hazard(cells=np.array([[1, 2]])).cells == ((1, 2),)


def test_a_field_that_is_left_out_holds_the_hazards():
    field = Scenario(teams=FIELD["teams"], hazards={"far": Hazard(cells=[(70, 50)], effects=[BURN])}).map
    assert (field.width, field.height) == (71, 51)


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"map.rows": ["..0"]}, 'map.rows[0]: unknown letter "0" at x = 2, y = 0'),
        ({"hazards.embers.cells": [[0, 0], [6, 0]]}, "hazards.embers.cells[1]: [6, 0] is off the map"),
        ({"hazards.embers.cells": [[2, 0]]}, "hazards.embers.cells[0]: [2, 0] is in a wall"),
        ({"hazards.embers.cells": [[2, 2]]}, "hazards.embers.cells[0]: [2, 2] is in glass"),
        ({"hazards.embers.cells": "all"}, "hazards.embers.cells: must be a list of cells"),
        ({"hazards.embers.terrain": "wall"}, 'hazards.embers.terrain: "wall" is not a choice'),
        ({"hazards.embers.effects[0].push": 5}, "hazards.embers.effects[0].push: needs a source"),
        ({"hazards.embers.effects[0].to": "self"}, "hazards.embers.effects[0].to: needs a source"),
        (
            {"hazards.embers.effects": {"save": "will", "on_save": {"condition": "dazed", "tied": "source"}}},
            "hazards.embers.effects[0].on_save[0].tied: needs a source",
        ),
        ({"hazards.embers.effects[0].condition": "burnign"}, 'did you mean "burning"?'),
        ({"hazards.embers.effects[0].counters": {"heat": 1}}, 'no creature has the counter "heat"'),
        ({"hazards.embrs.terrain": "smoke"}, 'hazards.embrs: unknown hazard; did you mean "embers"?'),
        ({"weapons.spear.on_hit": {"hazard": "ember"}}, 'unknown hazard "ember"; did you mean "embers"?'),
        ({"weapons.spear.on_hit": {"damage": 1, "within": 10}}, "on_hit[0].within: needs to ="),
        (
            {"abilities.nest": {"target": "cell", "effects": {"hazard": "embers", "summon": "rat"}}},
            "abilities.nest.effects[0].hazard: needs an effect of its own",
        ),
        ({"hazards": {f"h{n}": {"terrain": "smoke"} for n in range(33)}}, "there are 33 hazards; the limit is 32"),
        ({"objects.door": [[2, 0]]}, "objects.door[0]: the unit at [2, 0] is in a wall"),
        ({"teams.red.units.guard": [[2, 1]]}, "map.rows[1]: the door at [2, 1] overlaps teams.red.units.guard[0]"),
        ({"creatures.door": {"hp": 5}}, 'map.rows: + places a "door", which is living'),
        ({"creatures.orc.opens": True}, 'creatures.orc.opens: needs type = "object"'),
        ({"creatures.orc.cover": 2}, 'creatures.orc.cover: needs type = "object"'),
        ({"creatures.orc.sight": 0}, "creatures.orc.sight: must be from 5"),
        ({"rules.victory": "goals"}, 'rules.victory: is "goals", and no team has a goal'),
        ({"rules.max_rounds": "never"}, "rules.max_rounds: must be a whole number"),
        ({"passives.ghost": {"unseen": True}}, "passives.ghost.unseen: unknown key"),
    ],
)
def test_refusals(changes, message, field, refused):
    assert message in refused(field.with_changes, changes)


def test_the_limits_on_a_vast_map(refused):
    vast = {"map": {"width": 4096, "height": 4096}, "teams": {"a": {}, "b": {}, "c": {}}}
    fogs = {"thin": {"terrain": "smoke"}, "thick": {"terrain": "smoke"}}
    assert "hazards times cells is 16,777,216" in refused(Scenario, **vast, hazards=fogs)
    assert "rules.fog: needs a view" in refused(Scenario, **vast, rules={"fog": True})
    assert "conditions.veiled.unseen: needs" in refused(Scenario, **vast, conditions={"veiled": {"unseen": True}})
    vast["teams"]["c"] = {"allies": "a"}
    assert Scenario(**vast, rules={"fog": True}).warnings == ()


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"hazards.embers": {"cells": [0, 0]}}, "hazards.embers: does nothing"),
        ({"hazards.embers": {"terrain": "cover", "spares_fliers": True}}, "spares_fliers: does nothing"),
        ({"hazards.embers.effects[0].when": "melee"}, "a hazard has no source"),
        ({"hazards.embers.effects[0].damage": "other.hp"}, "damage: a hazard has no source, and so no other.hp"),
        ({"hazards.embers.effects[0].damage_type": "frie"}, 'did you mean "fire"?'),
        ({"hazards.gas.terrain": "smoke"}, "hazards.gas: nothing in the scenario uses it"),
        ({"creatures.door.sight": 30}, "creatures.door.sight: does nothing"),
        ({"creatures.orc.sight": 12}, "for 12 cells write 60"),
        ({"passives.sly": {"on": "turn_end", "when": "flanking", "effects": {"heal": 1}}}, "turn_end has no flanking"),
    ],
)
def test_warnings(changes, message, field):
    [warning] = field.with_changes(changes).warnings
    assert message in warning


@pytest.mark.parametrize(
    "changes",
    [
        {"creatures.door.hp": 5},
        {"hazards.gas.terrain": "smoke", "hazards.gas.cells": [0, 0]},
        {"weapons.spear.on_hit": {"hazard": "Embers", "within": 10, "rounds": 2}},
        {"passives.fireproof": {"when": "tagged(embers)", "resist": {"fire": 5}}},
        {"creatures.mimic": {"extends": "barrel", "type": "construct"}},
        {"teams.red.goal.survive": 500},
        {"rules.victory": "goals", "teams.blue": None, "teams.red.goal.reach": [5, 0, 1, 1]},
    ],
)
def test_what_is_sound(changes, field):
    assert field.with_changes(changes).warnings == ()


def test_hazards_are_included_and_extended(write, text):
    write('[hazards.fire]\neffects = { damage = "1d6" }', "perils.toml")
    scenario = affray.load(write(f'include = "perils.toml"\n{text}\n[hazards.pyre]\nextends = "fire"\ncells = [1, 1]'))
    assert list(scenario.hazards) == ["fire", "pyre"] and scenario.value_at("hazards.pyre.effects[0].damage") == "1d6"


@pytest.mark.parametrize(
    "play",
    [
        lambda scenario, out: affray.simulate(scenario, 1, out=out),
        lambda scenario, out: affray.sweep(scenario, {"rules.max_rounds": [5, "none"]}, 1, out=out),
        lambda scenario, out: rl.BatchEnv(scenario, 1),
    ],
)
def test_many_battles_need_a_round_limit(play, field, refused, tmp_path):
    assert 'rules.max_rounds: is "none"' in refused(play, field, tmp_path / "rows.csv")
    assert list(tmp_path.iterdir()) == []
