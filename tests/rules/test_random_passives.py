"""No set of passives hangs or corrupts a battle, and none depends on how the battle is played or carried."""

import pickle
import random
from dataclasses import replace

import pytest
from random_passives import MOMENTS, random_open_scenario
from random_scenarios import SEEDS

import affray
from affray import Battle, Question, Scenario, events

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # The random scenarios have odd rules and maps.

COUNTS = (2, 4, 7, 12, 20, 62, 70, 9)


def scenario_for(seed):
    return random_open_scenario(seed, COUNTS[seed % len(COUNTS)])


def battle_of(scenario, seed, ai, **keywords):
    battle = Battle(scenario, seed, **keywords)
    for team in battle.teams:
        battle.set_ai(team.name, ai)
    return battle


@pytest.mark.parametrize("seed", SEEDS)
def test_the_slow_way_gives_the_same_battle(seed, monkeypatch):
    scenario = scenario_for(seed)
    for ai in ("tactical", "brute", "random"):
        monkeypatch.delenv("AFFRAY_NO_SHORTCUTS", raising=False)
        quick = battle_of(scenario, seed, ai)
        monkeypatch.setenv("AFFRAY_NO_SHORTCUTS", "1")
        slow = battle_of(scenario, seed, ai)
        assert quick.run() == slow.run(), ai


@pytest.mark.parametrize("seed", SEEDS)
def test_a_save_goes_on_as_the_battle_does(seed):
    battle = battle_of(scenario_for(seed), seed, ("tactical", "random")[seed % 2])
    twins = []
    while not battle.is_over:
        battle._engine.advance(40 + 40 * len(twins) ** 2)
        twins.append(pickle.loads(pickle.dumps(battle)))
    assert {twin.run().digest for twin in twins} == {battle.digest}


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_the_events_tell_the_whole_story(seed, tmp_path):
    scenario = scenario_for(seed // 2)
    battle = Battle(scenario, seed, record=True)
    assert battle.run() == Battle(scenario, seed).run()
    battle.replay().save(tmp_path / "a.replay")
    replay = affray.Replay.load(tmp_path / "a.replay")
    assert replay.events == battle.replay().events
    for event, scene in replay.play():
        assert isinstance(scene.describe(event), str)
    told, true = ([replace(each, ac=0) for each in view.figures] for view in (scene, battle.scene()))
    assert told == true  # A passive can change AC with no event of that creature's.


@pytest.mark.parametrize("seed", SEEDS)
def test_humans_are_asked_and_every_pause_can_be_saved(seed):
    battle, draw = battle_of(scenario_for(seed), seed, "human", ask_reactions=True), random.Random(seed)
    for _ in range(120):
        decision = battle.advance()
        if decision is None:
            break
        if isinstance(decision, Question):
            twin, answer = pickle.loads(pickle.dumps(battle)), draw.choice([None, *decision.options])
            assert decision.options and twin.decision == decision
            battle.answer(answer)
            twin.answer(answer)
            assert twin.digest == battle.digest
            continue
        me = decision.creatures[0]
        action = draw.choice([battle.suggest(me), draw.choice(battle.legal_actions(me))])
        assert battle.decode(me, battle.encode(me, action)) == action
        before = battle.digest
        assert sum(battle.odds(me, action).damage.values()) == pytest.approx(1) and battle.digest == before
        battle.act(me, action)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_the_hosts_rules_may_change_anything(seed):
    battle, draw = battle_of(scenario_for(seed // 2), seed, "tactical", events=True), random.Random(seed)
    twins, calls = [], []

    def meddle(moment):
        calls.append(moment.name)
        game, who = moment.battle, draw.choice([moment.creature, moment.other or moment.creature])
        cell = draw.randrange(game.scenario.map.width), draw.randrange(game.scenario.map.height)
        changes = [
            lambda: game.damage(who, draw.choice([1, 50])),
            lambda: game.heal(who, 3),
            lambda: game.place(who, cell),
            lambda: game.remove(who),
            lambda: game.spawn(draw.choice(["wolf", "crag_ram", "grave_caller"]), game.teams[0].name),
            lambda: game.modify(who, weapons=["dagger"], multiattack=[], off_hand="none", passives=["thorns"]),
            lambda: game.apply({"push": 10, "temporary_hp": 2}, who, source=moment.creature),
            lambda: game.apply({"summon": "bat"}, who),
            lambda: twins.append(pickle.loads(pickle.dumps(game))),
        ]
        try:
            if draw.random() < 20 / (20 + len(calls)):
                draw.choice(changes)()
        except affray.AffrayError:
            pass

    for moment in (*MOMENTS, "attack_roll"):
        battle.on(moment)(meddle)
    battle.run()
    assert "turn_start" in calls or battle.round == 1
    assert isinstance(battle.drain()[-1], events.BattleEnded)
    assert all(twin.run() for twin in twins)
    assert pickle.loads(pickle.dumps(battle)).digest == battle.digest


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_a_scenario_and_its_creatures_can_be_written_out(seed):
    scenario = scenario_for(seed // 4)
    assert Scenario.from_dict(scenario.to_dict()) == scenario
    totals = affray.simulate(scenario, 3, seed=seed, workers=1)
    assert totals.digest == affray.simulate(Scenario.from_dict(scenario.to_dict()), 3, seed=seed, workers=2).digest
