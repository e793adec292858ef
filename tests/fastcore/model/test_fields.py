"""Saves, the digest and the checks on loading all follow the one list of fields."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from random_scenarios import SEEDS, random_scenario

from affray import Action, AffrayError, Battle
from affray._battle import container, saves
from affray.fastcore.core import FIELDS, Home, memory_of

RELEASED = Path(__file__).parents[2] / "battle" / "fixtures" / "format1.save"
MODEL = Path(__file__).parents[3] / "fastcore" / "model"
SETTINGS = {"asks", "minds", "playouts"}
SIGHTINGS = [field for field in FIELDS if field.home == Home.IN_SIGHTING]
OTHERS = [field for field in FIELDS if field not in SIGHTINGS]


def opened(data):
    file = container.Unpacker(data, "save", saves.FORMAT)
    header = file.header()
    return header, {name: np.frombuffer(file.chunk(1 << 20), kind) for name, kind, _ in header["columns"]}


def loaded(header, columns):
    header = json.loads(json.dumps(header)) | {"columns": [[n, c.dtype.str, c.size] for n, c in columns.items()]}
    return saves.load(b"".join(container.pack("save", 1, header, [column.tobytes() for column in columns.values()])))


@pytest.mark.parametrize(
    ("struct", "variable", "saved_apart"),
    [
        ("State", "state", {"count", "teams", "question", "underway"}),
        ("TeamState", "team", {"style"}),
        ("Style", "team.style", set()),
        ("Creature", "c", {"doses", "intent"}),
        ("Action", "c.intent", set()),
        ("Extra", "extra", {"stance"}),
        ("Stance", "extra.stance", set()),
        ("Gear", "gear", set()),
        ("Counter", "counter", set()),
        ("Sighting", "sighting", set()),
        ("Affliction", "affliction", {"condition"}),
    ],
)
def test_each_member_of_a_record_is_listed_or_marked_as_derived(struct, variable, saved_apart):
    source = (MODEL / "state.pxd").read_text("utf-8") + (MODEL / "effects.pxd").read_text("utf-8")
    body = re.search(rf"struct {struct}\b.*\n((?: .*\n)+)", source)[1]
    body = re.sub(r"(?s)# Derived, as far as `(\w+)`.*? \1\b", "# Derived", body)
    members = set(re.findall(r"^ +\w+ (\w+)(?:\[\w+\])?(?:  # (?!Derived).*)?$", body, re.MULTILINE))
    listed = set(re.findall(rf"&{variable}\.(\w+)(?:\[<int>\w+\])?,", (MODEL / "fields.pxi").read_text("utf-8")))
    assert listed and members - saved_apart == listed


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_all_of_a_creature_is_saved_or_rebuilt(seed):
    battle = Battle(random_scenario(seed), seed)
    intent = [field.offset for field in FIELDS if field.home == Home.IN_INTENT]
    for _ in range(4):
        for _ in range(15):
            battle.tick()
        twin = pickle.loads(pickle.dumps(battle))
        assert twin.digest == battle.digest
        active = [creature.id for creature in battle.creatures(active=True)]
        old, new = (
            np.frombuffer(memory_of(each._engine, Home.IN_CREATURE)[0], np.uint8).reshape(each._engine.count, -1)[
                active
            ]
            for each in (battle, twin)
        )
        assert set(np.nonzero(old != new)[1]) <= set(range(min(intent), min(intent) + 16))
    assert twin.run() == battle.run()


@pytest.mark.parametrize("field", [f for f in OTHERS if f.home != Home.IN_ATTACK], ids=lambda field: field.name)
def test_every_field_but_who_plays_is_in_the_digest(field):
    battle = Battle.load(RELEASED)  # In the middle of a move.
    battle.spawn("priest", "red")  # It has a counter.
    battle.apply_condition(4, "prone")
    battle._editor(4).order(battle._lexicon.order(battle._editor(4), Action.dash()))
    before = battle.digest
    saves._view(battle._engine, field)[-1, 0] ^= 1
    assert (battle.digest == before) == (field.name in SETTINGS)


@pytest.mark.parametrize("field", SIGHTINGS, ids=lambda field: field.name)
def test_under_fog_every_field_of_a_sighting_is_in_the_digest(field):
    battle = Battle("breach", 1)
    before = battle.digest
    saves._view(battle._engine, field)[0, 1] ^= 1
    assert battle.digest != before


def test_conditions_the_terrain_and_a_waiting_question_are_in_the_digest():
    battles = [Battle.load(RELEASED) for _ in range(4)]
    battles[1].apply_condition(0, "arms_raised")
    battles[2].set_terrain((8, 5), "smoke")
    battles[3]._editor(1).answer(None)
    assert len({battle.digest for battle in battles}) == 4


@pytest.mark.parametrize("field", [f for f in OTHERS if f.home >= Home.IN_CREATURE], ids=lambda field: field.name)
def test_a_save_may_lack_a_column_that_has_a_default(field):
    header, columns = opened(b"".join(saves.dump(Battle.load(RELEASED)._engine)))
    for name in {field.name, *(field.name[:-1] + axis for axis in "xy" if field.name[-2:] in (".x", ".y", "_x", "_y"))}:
        del columns[name]
    if field.default is None:
        with pytest.raises(AffrayError, match=r"lacks|another number"):
            loaded(header, columns)
    elif field.name == "creatures.acting":
        with pytest.raises(AffrayError, match="under way out of turn"):
            loaded(header, columns)
    else:
        assert (saves._view(engine := loaded(header, columns), field) == field.default).all() and engine.count == 4


def test_a_released_save_lacks_a_field_and_opens():
    header, columns = opened(RELEASED.read_bytes())
    assert "longest_threat" not in header["state"]
    assert loaded(header, columns).question[:2] == (1, 0)


def test_a_field_out_of_range_is_named():
    header, columns = opened(RELEASED.read_bytes())
    with pytest.raises(AffrayError, match=r"creatures\.defending is out of range"):
        loaded(header, columns | {"creatures.defending": columns["creatures.defending"] + 2})
    with pytest.raises(AffrayError, match="ending must be a whole number from 0 to"):
        loaded(header | {"state": header["state"] | {"ending": 99}}, columns)


def test_state_that_this_version_does_not_know_is_refused_and_not_dropped():
    header, columns = opened(RELEASED.read_bytes())
    with pytest.raises(AffrayError, match=r"creatures\.luck.*newer"):
        loaded(header, columns | {"creatures.luck": columns["creatures.hp"]})
    with pytest.raises(AffrayError, match=r"weather.*newer"):
        loaded(header | {"state": header["state"] | {"weather": 1}}, columns)
