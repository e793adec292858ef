"""Every shortcut and cache gives the state that the slow way gives, which AFFRAY_NO_SHORTCUTS=1 selects."""

import pytest
from random_scenarios import QUICK, SEEDS, SIZES, random_scenario

import affray
from affray import Battle
from affray._compile import compile_scenario
from affray.fastcore.core import Rulebook, Stat, Tag
from affray.systems.engine import Engine

COUNTS = (2, 3, 5, 8, 12, 20, 64, 65, 40, 70, 120, 200)
AIS = ("tactical", "brute", "random")


def scenario_for(seed, features=True):
    return random_scenario(seed, COUNTS[seed % len(COUNTS)], features)


@pytest.fixture
def both_ways(monkeypatch):
    """What `make` returns with the shortcuts, and without."""

    def twice(make):
        monkeypatch.delenv("AFFRAY_NO_SHORTCUTS", raising=False)
        quick = make()
        monkeypatch.setenv("AFFRAY_NO_SHORTCUTS", "1")
        return quick, make()

    return twice


def battle_of(scenario, seed, ai, **keywords):
    battle = Battle(scenario, seed, **keywords)
    for team in battle.teams:
        battle.set_ai(team.name, ai)
    return battle


def test_the_switch_is_heeded_and_clones_keep_it(both_ways):
    quick, slow = both_ways(lambda: Battle(affray.load("duel"), 1))
    assert [each._engine.takes_shortcuts for each in (quick, quick.clone(), slow, slow.clone())] == [1, 1, 0, 0]


def test_a_rule_that_the_shortcuts_do_not_know_turns_them_off():
    compiled = compile_scenario(affray.load("duel"))
    rows = compiled.rows

    def takes_shortcuts(**tables):
        return Engine(Rulebook(rows | tables), compiled.terrain, None).takes_shortcuts

    assert takes_shortcuts()
    assert not takes_shortcuts(conditions=[*rows["conditions"], {"stats": [0] * len(Stat) + [1]}])
    assert not takes_shortcuts(operations=[*rows["operations"], {"tag": len(Tag)}])


@pytest.mark.parametrize("name", affray.bundled_scenarios())
def test_the_bundled_scenarios_use_no_such_rule(name, both_ways):
    assert both_ways(lambda: Battle(affray.load(name), 1))[0]._engine.takes_shortcuts


@pytest.mark.parametrize("ai", ["tactical", "brute"])
@pytest.mark.parametrize(("width", "height", "count"), [(30, 30, 100), (60, 2, 20), (12, 9, 16)])
def test_walks_on_open_ground_are_the_same(width, height, count, ai, both_ways):
    """The random maps are seldom bare. These are dense, narrow, and small."""
    team = {"ai": ai, "deploy": [0, 0, width, height], "units": {"guard": count - 2, "pikeman": 2}}
    scenario = affray.Scenario.from_dict({"map": {"width": width, "height": height}, "teams": {"a": team, "b": team}})
    quick, slow = both_ways(lambda: affray.simulate(scenario, 3, seed=1, workers=1).digest)
    assert quick == slow


@pytest.mark.parametrize("features", [True, False], ids=["general", "specialised"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_battles_pass_through_the_same_states(seed, features, both_ways):
    scenario = scenario_for(seed, features)
    for ai in AIS:
        quick, slow = both_ways(lambda ai=ai: battle_of(scenario, seed, ai))
        assert quick.digest == slow.digest
        whole = quick.clone()
        while not quick.is_over:
            quick._engine.advance(1 + seed * 7 % 90)
            wanted, actions = quick.digest, quick.actions
            while slow.actions < actions and not slow.is_over:
                slow.tick()
            while slow.digest != wanted:
                assert slow.actions == actions and not slow.is_over, (ai, slow.round)
                slow.tick()
        assert whole.run() == quick.result == slow.result, ai


@pytest.mark.parametrize("seed", SEEDS[::5])
def test_random_battles_tell_the_same_events(seed, both_ways):
    scenario = scenario_for(seed)
    quick, slow = both_ways(lambda: battle_of(scenario, seed, "tactical", events=True))
    assert quick.run() == slow.run()
    assert quick.drain() == slow.drain()


@pytest.mark.parametrize("name", [name for name in affray.bundled_scenarios() if name != "army"])
def test_batches_of_bundled_battles_give_the_same_answers(name, both_ways):
    quick, slow = both_ways(lambda: affray.simulate(affray.load(name), 12, seed=3, workers=1))
    assert (quick.digest, quick.teams, quick.hits_by_part) == (slow.digest, slow.teams, slow.hits_by_part)


def test_the_random_battles_cover_both_grids_every_size_objects_and_goals_among_few_and_in_crowds():
    battles = [Battle(scenario_for(seed), 0) for seed in range(QUICK)]
    assert {len(battle.creatures()) for battle in battles} == set(COUNTS)
    for crowded in (False, True):
        alike = [battle for battle in battles if (len(battle.creatures()) > 64) == crowded]
        entries = [creature.entry for battle in alike for creature in battle.creatures()]
        assert {battle.scenario.rules.grid for battle in alike} == {"square", "hex"}
        assert {entry.size for entry in entries} == set(SIZES)
        assert any(entry.type == "object" for entry in entries)
        assert any(team.goal for battle in alike for team in battle.scenario.teams.values())
