"""The host's own components and data."""

import enum
import json
import pickle
from collections import namedtuple
from dataclasses import dataclass, field

import esper
import numpy as np
import pytest

from affray import Action, AffrayError, Battle
from affray._battle import container, history, saves
from affray.ecs import Identity, Reach, _saved, saved


@saved
@dataclass
class Experience:
    points: int = 0


@saved(name="game.Item")
@dataclass(frozen=True, slots=True)
class Item:
    name: str
    found_at: tuple[int, int] = (0, 0)


@saved
@dataclass
class Pack:
    contents: object = field(default_factory=list)


@saved
class Mood:
    def __init__(self, level):
        self.level = level


@dataclass
class Sprite:
    image: str = ""


RICH = [Item("key", (1, 2)), {3: (1, [2.5, None]), (0, 1): True, "3": "x"}, {"$": "tuple", "items": []}, "\ud800"]
COPIES = {
    "clone": Battle.clone,
    "save": lambda battle: pickle.loads(pickle.dumps(battle)),
}


@pytest.fixture(params=COPIES)
def copy(request):
    return COPIES[request.param]


@pytest.fixture
def forget(monkeypatch):
    """Unregister a name until `monkeypatch.undo()`, as in a program that has not imported its class."""
    return lambda name: monkeypatch.delitem(_saved._classes, name)


def test_a_component_is_added_read_replaced_and_removed(battle):
    first, second = Experience(1), Experience(2)
    assert not battle.has_component(0, Experience)
    battle.add_component(0, first)
    assert battle.component(battle.creature(0), Experience) is first
    battle.add_component(0, second)
    assert battle.remove_component(0, Experience) is second
    with pytest.raises(AffrayError, match="guard 0 has no Experience"):
        battle.component(0, Experience)


def test_a_copy_is_equal_and_goes_its_own_way(battle, copy):
    battle.add_component(1, Pack(pickle.loads(pickle.dumps(RICH))))
    battle.add_component(1, Mood(np.int32(3)))
    battle.data.update(doors={(1, 2): ["shut"]}, plain=RICH[1:])
    twin = copy(battle)
    assert (twin.component(1, Pack), twin.component(1, Mood).level, twin.data) == (Pack(RICH), 3, battle.data)
    twin.component(1, Pack).contents[1][3][1].clear()
    twin.data["doors"][1, 2].append("locked")
    assert (battle.component(1, Pack).contents[1][3], battle.data["doors"]) == ((1, [2.5, None]), {(1, 2): ["shut"]})


def test_a_battle_that_keeps_nothing_gives_its_clones_nothing_to_copy(battle):
    battle.attach(0)
    assert (battle.data, battle.clone()._engine.user_state) == ({}, None)


def test_undo_restores_the_very_objects_step_by_step(battle):
    data, points, item = battle.data, Experience(1), Item("key")
    battle.checkpoint()
    battle.add_component(0, points), battle.add_component(0, item)
    data["alarm"] = [1]
    battle.checkpoint()
    points.points, data["loot"] = 50, 3
    battle.remove_component(0, Item)
    battle.spawn("orc", "red", components=[Experience(9), Reach(10)])
    assert (battle.component(3, Experience), battle.creature(3).reach) == (Experience(9), 10)
    battle.undo()
    assert battle.component(0, Experience) is points
    assert (points.points, battle.component(0, Item), data) == (1, item, {"alarm": [1]})
    assert not battle.has_component(battle.spawn("orc", "red"), Experience)
    battle.undo()
    assert (battle.has_component(0, Experience), data, battle.data is data) == (False, {}, True)


def test_large_data_counts_against_the_history(battle, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 1_000_000)
    battle.data["log"] = "x" * 300_000
    for _ in range(10):
        battle.checkpoint()
    assert len(battle._history) == 3


def test_an_export_carries_components_and_spawn_overrides_them(battle, field):
    entity = battle.attach(0)
    esper.add_component(entity, Pack(RICH))
    battle.add_component(0, Experience(4))
    exported = json.loads(json.dumps(battle.creature(0).export()))
    assert exported["components"]["Experience"] == {"points": 4}
    sequel = Battle(field, 2)
    veteran = sequel.spawn(exported, "red", components=Experience(5))
    assert (sequel.component(veteran, Pack), sequel.component(veteran, Experience)) == (Pack(RICH), Experience(5))


@pytest.mark.parametrize("name", ["Pack", "game.Item"])
def test_data_of_an_unregistered_class_survives_until_the_class_is_back(battle, forget, monkeypatch, name):
    battle.add_component(0, Pack(RICH))
    data = pickle.dumps(battle)
    forget(name)
    blind = pickle.loads(data).clone()
    blind.checkpoint(), blind.entity(0), blind.undo()
    blind.spawn(blind.creature(0).export(), "red")
    with pytest.raises(AffrayError, match=f'"{name}", and no saved class'):
        blind.component(0, Pack)
    data = pickle.dumps(blind)
    monkeypatch.undo()
    for each in (blind, pickle.loads(data)):
        assert each.component(0, Pack) == each.component(3, Pack) == Pack(RICH)


def test_a_class_may_gain_and_lose_fields(battle):
    exported = battle.creature(0).export()

    def spawned(name, /, **fields):
        return battle.spawn(exported | {"components": {name: fields}}, "red")

    older = battle.component(spawned("Pack", weight=3), Pack)
    assert (older.contents, older.weight) == ([], 3)
    with pytest.raises(AffrayError, match="lacks the field 'name'"):
        spawned("game.Item")
    with pytest.raises(AffrayError, match="Item has no field '__class__'"):
        spawned("game.Item", name="key", __class__="x")


def holding_itself():
    loop = []
    loop.append(loop)
    return loop


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ({1, 2}, "a set"),
        (Sprite(), "a Sprite"),
        (enum.IntEnum("Rank", "LOW").LOW, "a Rank"),
        (namedtuple("Pair", "x y")(1, 2), "a Pair"),
        (float("nan"), "not finite"),
        (10**5000, "too large"),
        ({frozenset(): 1}, "a frozenset"),
        (holding_itself(), "holds itself"),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("place", ["component", "data"])
def test_what_cannot_be_saved_is_named_and_nothing_is_lost(field, tmp_path, value, words, place):
    battle, path, holder = Battle(field, 1, humans=["red", "blue"]), tmp_path / "a.save", []
    actor = battle.advance().creatures[0]
    if place == "data":
        battle.data["bag"] = holder
    else:
        battle.add_component(0, Pack(holder))
    battle.save(path)
    before, digest = path.read_bytes(), battle.digest
    holder.append(value)
    where = r"battle.data\['bag'\]\[0\]" if place == "data" else r"creature 0's Pack.contents\[0\]"
    for call in (lambda: battle.save(path), battle.clone, battle.checkpoint, lambda: battle.act(actor, Action.dash())):
        with pytest.raises(AffrayError, match=f"{where}.* cannot be saved or copied: .*{words}"):
            call()
    with pytest.raises(AffrayError, match=words):
        battle.spawn("orc", "red", components=[Pack(value)])
    assert ([each.read_bytes() for each in tmp_path.iterdir()], battle.digest) == ([before], digest)
    assert (holder[0] is value, battle.can_undo) == (True, False)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda battle: battle.add_component(0, Sprite()), "Sprite is not a saved component"),
        (lambda battle: battle.add_component(0, Experience), "not the class"),
        (lambda battle: battle.component(0, Experience()), "expected a saved component's class"),
        (lambda battle: battle.add_component(9, Experience()), "id"),
        (lambda battle: saved("name"), r"saved\(name=...\)"),
        (lambda battle: saved(name=""), "some text"),
        (lambda battle: saved(type("Bag", (dict,), {})), "cannot be saved"),
        (lambda battle: saved(type("Slim", (), {"__slots__": "x"})), "cannot be saved"),
        (lambda battle: battle.spawn({"kind": "orc", "components": {"Pack": 3}}, "red"), "tables of fields"),
        (lambda battle: battle.spawn({"kind": "orc", "components": {"Nobody": {"x": {1}}}}, "red"), "not JSON"),
        (lambda battle: battle.spawn({"kind": "orc", "components": {"Pack": {"x": {"$": 1}}}}, "red"), "malformed"),
    ],
)
def test_slips_are_refused(battle, call, words):
    with pytest.raises(AffrayError, match=words):
        call(battle)
    assert len(battle.creatures()) == 3


def test_two_classes_of_one_name_do_not_overwrite_each_other(battle):
    first, second = (saved(name="Twin")(type(name, (), {})) for name in "AB")
    battle.add_component(0, first())
    with pytest.raises(AffrayError, match='two classes, A and B, are saved as "Twin"'):
        battle.add_component(0, second())
    assert type(battle.clone().component(0, first)) is first


@pytest.mark.parametrize(
    "user", [[], {"data": [], "components": {}}, {"data": {}, "components": {"3": {"Experience": {}}}}, {"data": {}}]
)
def test_a_save_with_malformed_user_state_is_refused(battle, user):
    file = container.Unpacker(b"".join(battle._pieces()), "save", saves.FORMAT)
    header = file.header()
    chunks = [file.chunk(1 << 20) for _ in header["columns"]]
    with pytest.raises(AffrayError, match="not valid"):
        saves.load(b"".join(container.pack("save", saves.FORMAT, header | {"user": user}, chunks)))


def in_own_world(battle, cls):
    with battle.world():
        return {identity.creature: each for _, (identity, each) in esper.get_components(Identity, cls)}


def test_both_worlds_and_the_battle_share_one_object(battle):
    points, pack, mood = Experience(1), Pack(), Mood(2)
    entity = esper.create_entity(points, Sprite())
    battle.add_component(0, mood)
    battle.attach(0, entity)
    esper.add_component(entity, pack)
    assert in_own_world(battle, Pack)[0] is pack
    assert in_own_world(battle, Experience)[0] is battle.component(0, Experience) is points
    assert (esper.component_for_entity(entity, Mood) is mood, in_own_world(battle, Sprite)) == (True, {})
    with battle.world():
        esper.add_component(battle.entity(0), item := Item("key"))
        esper.remove_component(battle.entity(0), Mood)
    assert (esper.component_for_entity(entity, Item) is item, esper.has_component(entity, Mood)) == (True, False)
    esper.remove_component(entity, Pack)
    assert (battle.has_component(0, Pack), in_own_world(battle, Pack)) == (False, {})


def test_what_esper_added_is_copied_undone_and_left_on_a_detached_entity(battle, copy):
    entity = battle.attach(0)
    esper.add_component(entity, points := Experience(1))
    assert copy(battle).component(0, Experience) == points
    battle.checkpoint()
    esper.add_component(entity, Experience(2)), esper.add_component(entity, Pack())
    battle.undo()
    assert (esper.component_for_entity(entity, Experience) is points, esper.has_component(entity, Pack)) == (
        True,
        False,
    )
    esper.add_component(entity, item := Item("key"))
    battle.close()
    assert (esper.components_for_entity(entity), battle.component(0, Item)) == ((points, item), item)


def test_a_processor_of_a_loaded_battle_sees_the_components(battle, copy):
    class Learning(esper.Processor):
        def process(self, battle):
            for _, experience in esper.get_component(Experience):
                experience.points += 1

    battle.add_component(2, Experience())
    twin = copy(battle)
    with twin.world():
        esper.add_processor(Learning())
    twin.tick(), twin.tick()
    assert (twin.component(2, Experience).points, battle.component(2, Experience).points) == (2, 0)
