"""Doors, sleepers, hazards, cover and long walks, as a host meets them."""

import json
import pickle
from dataclasses import replace

import pytest

import affray
from affray import Action, AffrayError, Battle, IllegalAction, Replay, events
from affray._battle.scripting import rolling, scripted_start

ROOMS = ["....#.......", "....+...o...", "....#.......", "....#......."]
DOOR = 2


def keep(**changes):
    """Mira is beside a door. Behind it Grub sleeps, in cover. Both are played by humans."""
    return affray.Scenario.from_dict(
        {
            "map": {"rows": ROOMS},
            "rules": {"wounds": False},
            "weapons": {"bow": {"kind": "shoot", "damage": 3, "range": 100}},
            "abilities": {"puff": {"target": "self", "effects": [{"hazard": "haze", "within": 5, "rounds": 1}]}},
            "hazards": {"haze": {"terrain": "smoke"}, "embers": {"cells": [[2, 0]], "effects": [{"damage": 4}]}},
            "creatures": {"fighter": {"hp": 30, "ac": 10, "weapons": ["bow"], "abilities": ["puff"]}},
            "teams": {
                "red": {"ai": "human", "units": {"fighter": [{"name": "Mira", "at": [3, 1]}]}},
                "blue": {"ai": "human", "stance": "asleep", "units": {"fighter": [{"name": "Grub", "at": [9, 1]}]}},
            },
        }
    ).with_changes(changes)


def begin(scenario):
    battle = scripted_start(scenario, [20, 1], events=True)
    battle.advance()
    battle.drain()
    battle.record()
    return battle


@pytest.fixture
def battle():
    return begin(keep())


def told(battle):
    return [text for event in battle.drain() if (text := battle.describe(event))]


def until_round(battle, round):
    while (turn := battle.advance()) and battle.round < round:
        battle.act(turn.creatures[0], Action.end_turn())


def test_a_door_opens_and_wakes_the_sleeper_behind_it(battle):
    door, grub = battle.creature_at((4, 1)), battle.creature("Grub")
    assert (door.id, door.is_open, grub.asleep, battle.sees(0, 1)) == (DOOR, False, True, False)
    assert Action.open(door) in battle.legal_actions(0)
    battle.act("Mira", Action.open(door))
    assert (door.is_open, grub.asleep, battle.sees(0, 1)) == (True, False, True)
    battle.act("Mira", Action.close(door))
    assert told(battle) == ["Mira opens door 2.", "Grub wakes.", "Mira closes door 2."]


def test_whoever_stands_in_an_open_door_holds_its_cell(battle):
    battle.set_open(DOOR, True)
    assert battle.creature_at((4, 1)).id == DOOR
    battle.place("Grub", (4, 1))
    assert battle.creature_at((4, 1)).name == "Grub"
    assert battle.why_not(0, Action.close(DOOR)) == "something is in the doorway"
    with pytest.raises(AffrayError):
        battle.set_open(DOOR, False)
    assert told(battle)[0] == "Door 2 opens."


def test_why_a_door_does_not_move(battle):
    assert battle.why_not(0, Action.close(DOOR)) == "it is closed already"
    assert battle.why_not(0, Action.open("Grub")) == "that is not something that opens"
    battle.place(0, (1, 1))
    with pytest.raises(IllegalAction, match="Mira cannot open door 2: it is not next to the door"):
        battle.act(0, Action.open(DOOR))
    battle.place(0, (3, 1))
    battle.modify(0, body="serpentine")
    assert battle.why_not(0, Action.open(DOOR)) == "it has no hand to work a door with"


def test_the_host_wakes_and_lulls(battle):
    battle.set_asleep("Grub", False)
    assert told(battle) == ["Grub wakes."]
    battle.set_asleep("Grub", True)
    assert battle.scene().figures[1].asleep
    with pytest.raises(AffrayError, match="door 2 is an object"):
        battle.set_asleep(DOOR, True)
    with pytest.raises(AffrayError, match="Grub is not something that opens"):
        battle.set_open("Grub", True)


def test_a_move_passes_its_waypoints(battle):
    detour = Action.move((1, 1), via=[(3, 0), [2, 0]])
    assert str(detour) == "move to (1, 1) by way of (3, 0), (2, 0)"
    assert battle.path(0, detour) == [(3, 0), (2, 0), (1, 1)]
    with pytest.raises(AffrayError, match="waypoints has no code"):
        battle.encode(0, detour)
    battle.act(0, detour)
    assert told(battle) == [
        "Mira moves 2 cells to (2, 0).",
        "Mira meets the hazard Embers.",
        "Mira takes 4 damage, and has 26 HP left.",
        "Mira moves 1 cell to (1, 1).",
    ]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Action.move((1, 1), via=(2, 2)), "a list of cells"),
        (lambda: Action.move((1, 1), via=[(2, 2, 2)]), "a pair of whole numbers"),
        (lambda: Action.move((1, 1), via=[(99, 0)]), "99"),
        (lambda: Action.move((1, 1), via=[(2, 2)] * 65), "at most 64 waypoints"),
        (lambda: replace(Action.step((2, 1)), via=((2, 2),)), "only a move"),
        (lambda: Action.approach((1, 1), weapon="bow"), "takes no weapon"),
        (lambda: Action.open((4, 1)), "a target is a creature"),
    ],
)
def test_malformed_actions_say_what_is_wrong(battle, make, words):
    with pytest.raises(AffrayError, match=words):
        battle.act(0, make())


@pytest.mark.parametrize(
    "action", [Action.open(DOOR), Action.close(DOOR), Action.approach((0, 3)), Action.approach((9, 3), within=10)]
)
def test_the_new_actions_have_codes(battle, action):
    assert battle.decode(0, battle.encode(0, action)) == action


def test_the_whole_way_to_a_cell_takes_several_turns(battle):
    battle.set_open(DOOR, True)
    whole = battle.path(0, (11, 3), whole=True)
    assert (len(whole), whole[-1], battle.path(0, (11, 3))) == (8, (11, 3), [])
    assert battle.path("Grub", (5, 3), whole=True)[-1] == (5, 3)
    assert battle.path(0, (4, 0), whole=True) == []
    battle.act(0, Action.approach((11, 3)))
    assert len(battle.path(0, (11, 3), whole=True)) == 2
    with pytest.raises(AffrayError, match="to a cell"):
        battle.path(0, Action.dash(), whole=True)


def test_sight_takes_creatures_and_cells(battle):
    visible = battle.visible("red")
    assert (visible.dtype, visible.shape, visible[3, 0], visible[1, 9]) == (bool, (4, 12), True, False)
    assert battle.sees((9, 3), battle.creature(1)) and battle.sees([0, 0], (3, 3)) and not battle.sees("Mira", (5, 1))
    for bad in (lambda: battle.sees(0, (12, 0)), lambda: battle.sees(None, 1), lambda: battle.visible("green")):
        with pytest.raises(AffrayError):
            bad()


def test_a_roll_names_its_cover(battle):
    battle.set_open(DOOR, True)
    battle.drain()
    with rolling(battle, 11):
        battle.act(0, Action.attack(1))
    assert told(battle)[1].endswith("against AC 12 (+2 cover), a miss.")


def test_the_host_lays_cover(battle):
    battle.set_terrain([(0, 0), (1, 0)], "cover")
    assert battle.terrain()[0, :3].tolist() == [6, 6, 0]
    assert events.TerrainChanged(((0, 0), (1, 0)), "o") in battle.drain()


def test_a_hazard_changes_the_ground_while_it_lasts(battle):
    scene, before = battle.scene(), battle.scene()
    battle.act(0, Action.use("puff"))
    assert (battle.hazards()[2, 0], battle.hazards()[3, 2], battle.terrain()[2, 3]) == (
        ("embers", "haze"),
        ("haze",),
        5,
    )
    battle.set_terrain([(0, 0), (3, 2)], "open")
    for event in battle.drain():
        scene.apply(event)
    assert scene == battle.scene()
    until_round(battle, 3)
    ending = battle.drain()
    for event in ending:
        scene.apply(event)
    assert scene == battle.scene() and (scene.terrain, scene.hazards) == (before.terrain, {(2, 0): ("embers",)})
    assert any(scene.describe(event).startswith("The hazard Haze ends in") for event in ending)


def test_undo_takes_back_doors_hazards_and_waking(battle):
    scene, before = battle.scene(), battle.scene()
    battle.act(0, Action.open(DOOR))
    battle.act(0, Action.use("puff"))
    battle.undo()
    battle.undo()
    for event in battle.drain():
        scene.apply(event)
        hash(event)
    assert scene == before == battle.scene()


@pytest.mark.parametrize("fog", [False, True])
def test_copies_carry_it_all(fog):
    battle = begin(keep(**{"rules.fog": fog}))
    battle.act(0, Action.open(DOOR))
    battle.act(0, Action.use("puff"))
    copies = [battle.clone(), pickle.loads(pickle.dumps(battle)), battle]
    for round in (1, 3):
        for each in copies:
            until_round(each, round)
        states = [(each.digest, each.scene(), each.scene(team="red")) for each in copies]
        assert states[0] == states[1] == states[2]


def test_a_replay_carries_it_all(tmp_path):
    battle = begin(keep(**{"rules.fog": True}))
    battle.act(0, Action.open(DOOR))
    battle.act(0, Action.close(DOOR))
    battle.act(0, Action.move((1, 1), via=[(2, 0)]))
    battle.act(0, Action.use("puff"))
    until_round(battle, 3)
    battle.replay().save(tmp_path / "keep.replay")
    replay = Replay.load(tmp_path / "keep.replay")
    assert replay == battle.replay() and list(replay.play())[-1][1] == battle.scene()
    new = {"DoorOpened", "DoorClosed", "Sighted", "Lost", "Woke", "HazardMet", "HazardLaid", "HazardEnded"}
    assert new <= {type(event).__name__ for event in replay.events}


def test_an_export_keeps_a_sleeper_asleep_and_a_door_open(battle):
    sleeper = json.loads(json.dumps(battle.creature("Grub").export())) | {"name": "Twin"}
    assert battle.spawn(sleeper, "blue", (11, 3)).asleep
    assert not battle.spawn(sleeper | {"asleep": False}, "blue", (11, 0)).asleep
    battle.set_open(DOOR, True)
    assert battle.spawn(battle.creature(DOOR).export(), None, (0, 3)).is_open
    with pytest.raises(AffrayError, match="must be true or false"):
        battle.spawn(sleeper | {"asleep": "yes"}, "blue")


def test_a_battle_without_any_of_it_is_saved_without_it(yard):
    from affray._battle.container import Unpacker

    header = Unpacker(b"".join(Battle(yard, 1)._pieces()), "save", 2).header()
    assert not [name for name, _, _ in header["columns"] if name.startswith(("layers", "sightings"))]
