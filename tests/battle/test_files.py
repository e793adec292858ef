"""Saves and replays."""

import copy
import json
import os
import pickle
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

import affray
from affray import Action, AffrayError, Battle, Question, Replay, events, spec
from affray._battle import container, exports, replays, saves

FIXTURES = Path(__file__).parent / "fixtures"


@affray.ecs.saved(name="stored.Purse")
@dataclass
class Purse:
    coins: int
    found_at: tuple[int, int]


@pytest.fixture
def eventful(battle):
    """Recorded, changed by the host in every way, and waiting for an answer in the middle of a move."""
    battle.record()
    battle.spawn("imp", "blue", (6, 4), name="Zzyx", entry=spec.Creature(hp=7, size="tiny"), meta={"colour": "red"})
    battle.set_terrain((9, 5), "smoke")
    battle.damage(2, 6, part="torso")
    battle.apply_condition(2, "off_guard", value=4, rounds=3)
    battle.modify(2, weapons=["spear"], will=3)
    battle.add_component("Mira", Purse(7, (1, 1)))
    battle.data["doors"] = {(4, 2): "locked"}
    battle.act(0, Action.draw("gun"))
    battle.ask_reactions = True
    battle.act(0, Action.move((0, 3)))
    return battle


def assert_as_left(scene):
    mira, _, thug, imp = scene.figures
    assert (scene.name, scene.round, scene.terrain[5]) == ("The yard", 1, ".........%")
    assert (mira.action_points, mira.weapons[1].in_hand, mira.meta["tint"]) == (2, True, "red")
    assert (thug.hp, thug.parts[1].hp, thug.conditions[0].value, thug.conditions[0].rounds) == (14, 1, 4, 3)
    assert (imp.name, imp.size, imp.cell, imp.meta) == ("Zzyx", "tiny", (6, 4), {"colour": "red"})


def test_the_stored_formats_still_open(eventful):
    if os.environ.get("AFFRAY_WRITE_FIXTURES"):  # Only for a format that has not been released.
        eventful.save(FIXTURES / f"format{saves.FORMAT}.save")
    first, second = (Battle.load(FIXTURES / f"format{version}.save") for version in (1, 2))
    for battle in (first, second):
        assert_as_left(battle.scene())
        assert battle.decision == Question("blue", 1, 0, ("provoked",), (Action.attack(0, "blade"),))
    assert (first.data, first.has_component("Mira", Purse)) == ({}, False)
    assert (second.data, second.component("Mira", Purse)) == ({"doors": {(4, 2): "locked"}}, Purse(7, (1, 1)))
    assert (second.creature(2).weapons[0].name, second.creature(2).entry.will) == ("spear", 3)
    *_, (_, scene) = Replay.load(FIXTURES / "format1.replay").play()
    assert_as_left(scene)


def test_a_stored_replay_of_the_open_rules_still_plays():
    if os.environ.get("AFFRAY_WRITE_FIXTURES"):
        battle = Battle(affray.load("delve"), seed=1, record=True)
        battle.run()
        battle.replay().save(FIXTURES / f"format{replays.FORMAT}.replay")
    happened, scenes = zip(*Replay.load(FIXTURES / "format2.replay").play(), strict=True)
    assert {events.DoorOpened, events.Woke, events.HazardMet} <= set(map(type, happened))
    assert scenes[-1].ending is not None


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_export_still_spawns(version):
    battle = Battle(affray.load("duel"), seed=1)
    if os.environ.get("AFFRAY_WRITE_FIXTURES") and version == exports.FORMAT:
        battle.damage(0, 5, part="torso")
        battle.apply_condition(0, "off_guard", value=4, rounds=3)
        (FIXTURES / f"format{version}.json").write_text(json.dumps(battle.creature(0).export(), indent=1) + "\n")
    stored = json.loads((FIXTURES / f"format{version}.json").read_text())
    again = battle.spawn(stored, "red").export()
    assert stored["format"] == version and stored["hp"] < stored["max_hp"]
    assert all(again[key] == stored[key] for key in ("kind", "hp", "parts", "conditions", "hand", "weapons"))


def test_a_save_goes_on_as_the_battle_does(eventful, tmp_path):
    eventful.save(tmp_path / "a.save")
    twins = [Battle.load(tmp_path / "a.save"), pickle.loads(pickle.dumps(eventful)), copy.deepcopy(eventful), eventful]
    for twin in twins:
        assert_as_left(twin.scene())
        twin.answer(twin.decision.options[0])
        twin.set_ai("red", "tactical"), twin.set_ai("blue", "random")
    assert len({twin.run().digest for twin in twins}) == 1


def test_a_save_at_any_tick_goes_on_alike(bundled):
    battle, result = Battle(bundled, 4), Battle(bundled, 4).run()
    for _ in range(8):
        assert pickle.loads(pickle.dumps(battle)).run() == result
        for _ in range(11):
            battle.tick()


def test_a_crowd_goes_on_alike_in_a_new_process(yard, tmp_path):
    changes = {"map": {"width": 40, "height": 40}, "teams.red.units": {"hero": 60}, "teams.blue.units": {"thug": 150}}
    battle = Battle(yard.with_changes(changes), 1)
    while battle.round < 3:
        battle.tick()
    battle.save(tmp_path / "a.save")
    code = "import affray, sys; print(affray.Battle.load(sys.argv[1]).run().digest)"
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path / "a.save"]).split() == [
        battle.run().digest.encode()
    ]


@pytest.mark.parametrize("sort", ["save", "replay"])
def test_bad_files_are_refused(eventful, tmp_path, sort):
    path = tmp_path / "file"
    source, load = (eventful, Battle.load) if sort == "save" else (eventful.replay(), Replay.load)
    with pytest.raises(AffrayError, match="No such file"):
        load(path)
    source.save(path)
    whole = path.read_bytes()
    cases = {
        b"": "not an affray",
        pickle.dumps([1]): "not an affray",
        whole[:-1]: "damaged or cut short",
        whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]: "damaged",
        whole.replace(b"\n", b"0\n", 1): "newer affray",
        b"".join(container.pack(sort, 1, {"seed": 1})): "not valid",
        b"".join(container.pack("replay" if sort == "save" else "save", 1, {})): f"not a {sort}",
    }
    for data, words in cases.items():
        path.write_bytes(data)
        with pytest.raises(AffrayError, match=f"file: .*{words}"):
            load(path)


def test_a_failed_write_leaves_the_old_file(battle, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.save").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(AffrayError, match=r"a\.save: No space left"):
        battle.save(tmp_path / "a.save")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_replay_shows_what_happened(bundled, tmp_path):
    battle = Battle(bundled, 8, record=True, events=True)
    battle.run()
    battle.replay().save(tmp_path / "a.replay")
    replay = Replay.load(tmp_path / "a.replay")
    assert (list(replay.events), replay.seed) == (battle.drain(), 8)
    *_, (_, scene) = replay.play()
    assert (scene, replay.start) == (battle.scene(), Battle(bundled, 8).scene())


def test_a_replay_leaves_out_what_was_undone(battle):
    battle.act(0, Action.dash())
    battle.record()
    battle.act(0, Action.defend())
    battle.act(0, Action.attack(1))
    battle.undo()
    assert [event.action for event in battle.replay().events if isinstance(event, events.Acted)] == [Action.defend()]
    battle.undo(), battle.undo()
    assert (battle.replay().events, battle.replay().start) == ((), battle.scene())


def test_a_replay_needs_a_recording(battle):
    with pytest.raises(AffrayError, match="record=True"):
        battle.replay()
