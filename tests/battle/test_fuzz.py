"""Seeded abuse. It is most telling on a bounds-checked build; AFFRAY_FUZZ multiplies its length."""

import json
import os
import pickle
import random
from contextlib import suppress

import esper
import numpy as np
import pytest

import affray
from affray import Action, AffrayError, Battle, Question, Replay, events
from affray._battle import container, replays, saves
from affray.ecs import ActionPoints, BodyPartHP, Conditions, Intent, Position, Reach, Size

SEEDS = range(int(os.environ.get("AFFRAY_FUZZ", "1")))
NUMBERS = (0, 1, 1, 2, 3, 5, 8, 20, 40, 127, 255, 256, 32767, 10**8, 2**31 - 1, 2**64, -1, -2, -128, -(2**31))


def any_action(battle, creature, rng):
    if (legal := battle.legal_actions(creature, moves=rng.random() < 0.3)) and rng.random() < 0.8:
        return rng.choice([rng.choice(legal), battle.suggest(creature) or legal[0]])
    own, other = battle.creature(creature), rng.choice(battle.creatures())
    known = [None, None, *(each.name for each in own.techniques)]
    return Action(
        rng.choice(["attack", "attack", "approach", "use", "move", "step", "draw", "pick_up", "reload"]),
        rng.choice([None, other.id]),
        rng.choice([None, other.cell, any_cell(battle, rng)]),
        rng.choice([None, rng.choice(own.weapons).name]),
        rng.choice(known),
        part=rng.choice([None, None, rng.choice(other.parts).name]),
        push=rng.random() < 0.2,
        facing=rng.choice([None, None, rng.randrange(8)]),
    )


def any_cell(battle, rng):
    return rng.randrange(-1, battle.scenario.map.width + 1), rng.randrange(-1, battle.scenario.map.height + 1)


def meddle(battle, rng):
    creature, number, cell = rng.choice(battle.creatures()), rng.choice(NUMBERS), any_cell(battle, rng)
    if isinstance(question := battle.decision, Question) and rng.random() < 0.5:
        creature = battle.creature(rng.choice([question.creature, question.target]))
    team, condition = rng.choice(battle.teams).name, rng.choice(list(battle.scenario.conditions))
    action = any_action(battle, creature, rng)

    def write(sort, name, value):
        with battle.world():
            setattr(esper.component_for_entity(battle.entity(creature), sort), name, value)

    def add(component):
        with battle.world():
            esper.add_component(battle.entity(creature), component)

    rng.choice(
        [
            lambda: battle.spawn(rng.choice(["orc", "ogre", creature.export()]), team, rng.choice([None, cell])),
            lambda: battle.place(creature, cell),
            lambda: battle.damage(creature, number, nonlethal=rng.random() < 0.3),
            lambda: battle.heal(creature, number),
            lambda: battle.remove(creature) if rng.random() < 0.3 else battle.checkpoint(),
            lambda: battle.apply_condition(creature, condition, rounds=rng.choice([None, number])),
            lambda: battle.set_terrain([cell, (cell[0] + 1, cell[1])], rng.randrange(6)),
            lambda: battle.set_ai(team, rng.choice(["human", "human", "random", "tactical", "brute"])),
            lambda: write(Size, "name", rng.choice(affray.Columns.SIZES)),
            lambda: write(Reach, "feet", rng.choice([number, 100])),
            lambda: write(BodyPartHP, rng.choice(["total", "maximum", "nonlethal"]), number),
            lambda: write(ActionPoints, rng.choice(["current", "maximum", "reactions", "strain"]), number),
            lambda: write(Intent, "action", action),
            lambda: add(rng.choice([Conditions(condition), BodyPartHP(number)])),
            lambda: [ask(creature, action) for ask in (battle.area, battle.path, battle.reachable_parts, battle.cost)],
            lambda: [ask(creature) for ask in (battle.reachable, battle.danger, battle.suggest)],
            lambda: battle.end() if rng.random() < 0.1 else battle.spend(creature),
            lambda: battle.remove_condition(creature, condition),
            lambda: write(Position, "cell", cell),
            lambda: battle.spawn(f"kind {rng.random()}", team, entry=affray.spec.Creature(hp=5, swim=20)),
            battle.undo,
            battle.undo,
        ]
    )()


def drained(battle):
    """All the events, once the subscribers have nothing left to hear."""
    found = []
    while True:
        with suppress(AffrayError):
            if not (more := battle.drain()):
                return found
            found += more


def play(battle, rng):
    decision = battle.decision
    if isinstance(decision, Question):
        battle.answer(rng.choice([None, any_action(battle, decision.creature, rng)]))
    elif decision:
        creature = rng.choice(decision.creatures)
        battle.act(creature, any_action(battle, creature, rng))
    else:
        battle.tick()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("victory", ["host", None])
def test_any_calls_keep_the_state_sound_and_the_events_whole(bundled, seed, victory):
    rng = random.Random(f"{bundled.name} {seed}")
    scenario = bundled.with_changes({"rules.victory": victory}) if victory else bundled
    battle = Battle(scenario, seed, humans=bundled.teams, ask_reactions=True, events=True, record=True)
    if not victory:
        battle.subscribe(lambda event: meddle(battle, rng) if rng.random() < 0.5 else None, events.Fell, events.Moved)
    scene = battle.scene()
    for step in range(180):
        with suppress(AffrayError):
            (meddle if rng.random() < 0.3 else play)(battle, rng)
        for event in drained(battle):
            scene.apply(event)
            scene.describe(event)
        assert scene == battle.scene()
        if step % 60 == 59:
            assert pickle.loads(pickle.dumps(battle)).scene() == battle.scene()  # Loading checks every invariant.
    replayed = battle.replay().start
    for event in battle.replay().events:
        replayed.apply(event)
    assert replayed == battle.scene()


def corrupt(data, rng):
    """Replace one value somewhere in nested lists and dicts."""
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], dict | list) and data[key] and rng.random() < 0.95:
        corrupt(data[key], rng)
    else:
        data[key] = rng.choice([*NUMBERS, rng.randrange(12), rng.randrange(12), None, "x", [], 1.5])


def at_a_question(scenario, rng):
    battle = Battle(scenario, rng.randrange(1000), humans=scenario.teams, ask_reactions=True, record=True)
    for step in range(200):
        if step > 10 and isinstance(battle.decision, Question):
            break
        with suppress(AffrayError):
            play(battle, rng)
    return battle


@pytest.mark.parametrize("seed", SEEDS)
def test_a_forged_save_is_refused_or_harmless(bundled, seed, tmp_path):
    rng, path, refused = random.Random(f"{bundled.name} {seed}"), tmp_path / "forged.save", 0
    at_a_question(bundled, rng).save(path)
    file = container.Unpacker(path.read_bytes(), "save", saves.FORMAT)
    text = json.dumps(file.header())
    sound = [np.frombuffer(file.chunk(1 << 20), kind) for _, kind, _ in json.loads(text)["columns"]]
    for _ in range(40):
        header, columns = json.loads(text), [column.copy() for column in sound]
        if rng.random() < 0.4:
            corrupt(rng.choice([header["state"], header["state"]["underway"] or header["state"], header]), rng)
        else:
            column = rng.choice([each for each in columns if each.size])
            value = rng.choice([*NUMBERS, *range(12)]) % 2**64
            column[rng.randrange(column.size)] = np.array(value, np.uint64).astype(column.dtype)
        path.write_bytes(
            b"".join(container.pack("save", saves.FORMAT, header, [column.tobytes() for column in columns]))
        )
        try:
            battle = Battle.load(path, events=True)
        except AffrayError:
            refused += 1
            continue
        battle.scene()
        for _ in range(4):
            with suppress(AffrayError):
                play(battle, rng)
        battle.events = False
        for team in battle.teams:
            battle.set_ai(team.name, "tactical")
        for _ in range(60):
            battle.tick()
    assert 0 < refused < 40


@pytest.mark.parametrize("seed", SEEDS)
def test_a_forged_replay_is_refused_or_viewable(yard, seed, tmp_path):
    rng, path, refused = random.Random(seed), tmp_path / "forged.replay", 0
    at_a_question(yard, rng).replay().save(path)
    text = json.dumps(container.Unpacker(path.read_bytes(), "replay", replays.FORMAT).header())
    for _ in range(100):
        header = json.loads(text)
        corrupt(rng.choice([header["start"], header["events"]]), rng)
        path.write_bytes(b"".join(container.pack("replay", replays.FORMAT, header)))
        try:
            replay = Replay.load(path)
        except AffrayError:
            refused += 1
            continue
        for event, scene in replay.play():
            assert all(scene.terrain[y][x] for figure in scene.figures for x, y in figure.cells)
            scene.describe(event)
    assert 0 < refused < 100
