"""No battlefield hangs or corrupts a battle, and none depends on how the battle is played or carried."""

import pickle
import random
from dataclasses import replace

import pytest
from random_battlefields import battle_of, random_battlefield
from random_scenarios import QUICK, SEEDS

import affray
from affray import Battle, Question, Scenario, events

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # The random scenarios have odd rules and maps.

AIS = ("tactical", "brute", "random")
MOST = SEEDS[: len(SEEDS) * 2 // 3]


@pytest.mark.parametrize("seed", MOST)
def test_the_slow_way_gives_the_same_battle(seed, monkeypatch):
    scenario = random_battlefield(seed)
    for ai in AIS:
        monkeypatch.delenv("AFFRAY_NO_SHORTCUTS", raising=False)
        quick = battle_of(scenario, seed, ai)
        monkeypatch.setenv("AFFRAY_NO_SHORTCUTS", "1")
        assert quick.run() == battle_of(scenario, seed, ai).run(), ai


@pytest.mark.parametrize("seed", MOST)
def test_saves_and_clones_go_on_as_the_battle_does(seed):
    battle, twins = battle_of(random_battlefield(seed), seed, AIS[seed // 2 % 3]), []
    while not battle.is_over:
        battle._engine.advance(15 + 40 * len(twins) ** 2)
        twins += [pickle.loads(pickle.dumps(battle)), battle.clone()]
        assert twins[-2].digest == twins[-1].digest == battle.digest
    assert {twin.run().digest for twin in twins} == {battle.digest}


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_logging_ticking_and_looking_change_nothing(seed):
    battle = battle_of(random_battlefield(seed), seed, AIS[seed // 3 % 3])
    headless, team = battle.clone(), battle.teams[0].name
    battle.events = True
    for _ in range(30):
        battle.tick()
        battle.visible(team)
        for id in battle.acting[:1]:
            battle.reachable(id), battle.danger(id), battle.suggest(id)
    assert battle.run() == headless.run()


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_a_battle_of_a_batch_starts_fresh(seed):
    scenario = random_battlefield(seed // 4)
    alone = [Battle(scenario, seed, battle=number).run() for number in range(3)]
    totals = affray.simulate(scenario, 3, seed=seed, workers=1)
    assert totals.actions == sum(result.actions for result in alone)
    assert totals.digest == affray.simulate(Scenario.from_dict(scenario.to_dict()), 3, seed=seed, workers=2).digest


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_the_events_tell_the_whole_story(seed):
    battle = Battle(random_battlefield(seed // 4), seed, record=True)
    battle.run()
    for event, scene in battle.replay().play():
        assert isinstance(scene.describe(event), str)
    told, true = ([replace(each, ac=0) for each in view.figures] for view in (scene, battle.scene()))
    assert (told, scene.terrain) == (true, battle.scene().terrain)


@pytest.mark.parametrize("seed", MOST)
def test_what_is_offered_to_a_human_can_be_done_and_no_two_share_a_cell(seed):
    battle, draw = battle_of(random_battlefield(seed), seed, "human", ask_reactions=True), random.Random(seed)
    for _ in range(40):
        decision = battle.advance()
        if decision is None:
            break
        if isinstance(decision, Question):
            twin, answer = pickle.loads(pickle.dumps(battle)), draw.choice([None, *decision.options])
            assert twin.decision == decision
            battle.answer(answer)
            twin.answer(answer)
            assert twin.digest == battle.digest
            continue
        me = decision.creatures[0]
        action = draw.choice([battle.suggest(me), draw.choice(battle.legal_actions(me, moves=draw.random() < 0.3))])
        assert battle.decode(me, battle.encode(me, action)) == action
        battle.act(me, action)
    held = [cell for each in battle.creatures(active=True) if not each.is_open for cell in each.cells]
    assert len(held) == len(set(held))


def test_the_battlefields_have_every_rule_on_each_grid_among_few_and_in_crowds():
    wanted = {events.DoorOpened, events.Sighted, events.Lost, events.Woke, "overwatch", "rush_attack"}
    wanted |= {events.HazardMet, events.HazardLaid, events.HazardEnded, "cover", "large", "three sides", "veiled"}
    found = {"square": set(), "hex": set(), "few": set(), "crowd": set()}
    for seed in range(QUICK):
        battle = Battle(random_battlefield(seed), seed, events=True)
        sorts = battle.scenario.rules.grid, "crowd" if len(battle.creatures()) > 64 else "few"
        if all(wanted <= found[sort] for sort in sorts):
            continue
        met = {each.size for each in battle.creatures()}
        met |= {condition.name for each in battle.creatures() for condition in each.conditions}
        met |= {"three sides"} if sum(not team.allies for team in battle.teams) == 3 else set()
        battle.run()
        for event in battle.drain():
            met.add(event.action.technique if isinstance(event, events.Acted) else type(event))
            met |= {modifier.name for modifier in getattr(event, "ac_modifiers", ())}
        for sort in sorts:
            found[sort] |= met
    assert {key: wanted - met for key, met in found.items()} == {key: set() for key in found}
