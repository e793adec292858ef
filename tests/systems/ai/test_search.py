"""The search AI: it is strong, it repeats itself, and it knows no more than its side does."""

import pickle

import pytest
from random_battlefields import battle_of, random_battlefield
from random_passives import random_open_scenario
from random_scenarios import random_scenario

import affray
from affray import AffrayError, Battle, Scenario

QUICK = "search:4"


def mirror(units, **sections):
    zones = {"red": [0, 2, 2, 6], "blue": [16, 2, 2, 6]}
    teams = {name: {"deploy": zone, "units": units} for name, zone in zones.items()}
    return Scenario.from_dict({"map": {"width": 18, "height": 10}, "teams": teams, **sections})


MILITIA = mirror({"pikeman": 2, "archer": 2, "guard": 1})


def test_it_beats_tactical():
    assert affray.compare(MILITIA, "search", "tactical", 60, seed=1).score.low > 0.5


def test_it_finds_a_use_that_tactical_cannot_price():
    """The ability's worth lies in a counter, which only a passive reads."""
    curse = {
        "on": "turn_end",
        "when": "self.counter(hex) > 0",
        "effects": [{"to": "enemies", "within": 100, "damage": "40"}],
    }
    witch = {"hp": 60, "weapons": ["dagger"], "techniques": ["chant"], "passives": ["curse"], "counters": {"hex": 0}}
    scenario = mirror(
        {"witch": 1},
        passives={"curse": curse},
        techniques={"chant": {"target": "self", "cost": 3, "effects": [{"counters": {"hex": 1}}]}},
        creatures={"witch": witch},
    )
    assert affray.compare(scenario, "search", "tactical", 20, seed=1).score.value > 0.9


def test_two_that_search_come_to_blows():
    results = affray.simulate(mirror({"knight": 2}), 30, seed=1, ai={"red": "search:32", "blue": "search:32"})
    assert results.draws == 0


def test_any_count_of_workers_gives_the_same_battles():
    ai = {"red": "search:8"}
    digests = {affray.simulate(MILITIA, 12, seed=1, ai=ai, workers=each).digest for each in (1, 2, 3)}
    assert len(digests) == 1 and digests != {affray.simulate(MILITIA, 12, seed=1).digest}


def random_battle(seed, **keywords):
    if seed % 3 == 2:
        return battle_of(random_battlefield(seed), seed, QUICK, **keywords)
    return battle_of((random_scenario, random_open_scenario)[seed % 3](seed, 3 + seed % 7), seed, QUICK, **keywords)


def ticked(battle, count=60):
    for _ in range(count):
        battle.tick()
    return battle


@pytest.mark.parametrize("seed", range(18))
def test_saves_clones_events_and_the_slow_way_change_nothing(seed, monkeypatch):
    expected, battle = ticked(random_battle(seed)).digest, random_battle(seed, events=True)
    for step in range(12):
        battle = ticked(pickle.loads(pickle.dumps(battle)) if step % 2 else battle.clone(), 5)
    assert battle.digest == expected
    monkeypatch.setenv("AFFRAY_NO_SHORTCUTS", "1")
    assert ticked(random_battle(seed)).digest == expected


def test_ticks_a_run_a_batch_and_a_replay_agree():
    scenario = mirror({"guard": 2, "mage": 1})
    by_ticks, by_run = (battle_of(scenario, 5, QUICK, record=True) for _ in range(2))
    while not by_ticks.is_over:
        by_ticks.tick()
    result = by_run.run()
    assert by_ticks.digest == by_run.digest
    assert affray.simulate(scenario, 1, seed=5, ai={"red": QUICK, "blue": QUICK}).rounds.mean == result.rounds
    assert list(by_run.replay().play())[-1][0].winner == result.winner


def test_undo_goes_back_to_the_style_of_the_turn():
    battle = ticked(battle_of(MILITIA, 2, QUICK), 7)
    battle.checkpoint()
    ahead = ticked(battle, 20).digest
    battle.undo()
    assert ticked(battle, 20).digest == ahead


def test_it_does_not_see_the_dice_and_asking_changes_nothing():
    """In a corridor there are no ties, which alone are drawn from the real dice."""
    teams = {"red": {"ai": "human", "units": {"guard": [[0, 0]]}}, "blue": {"units": {"guard": [[15, 0]]}}}
    corridor, differs = Scenario.from_dict({"map": {"width": 16, "height": 1}, "teams": teams}), 0
    for battle in (Battle(corridor, seed) for seed in range(4)):
        while battle.advance():
            before, action = battle.digest, battle.suggest(0, "search:16")
            assert battle.digest == before
            assert battle.clone(seed=7).suggest(0, "search:16") == action
            differs += action != battle.suggest(0)
            battle.act(0, action)
    assert differs


def fog(at):
    rows = ["." * 12] * 4 + ["#" * 11 + ".", "." * 12]
    teams = {
        "red": {"ai": "search:32", "units": {"knight": [[0, 1]], "archer": [[0, 2]]}},
        "blue": {"ai": "human", "units": {"guard": [[9, 1]], "skeleton": [[9, 3]], "rogue": [at]}},
    }
    return Scenario.from_dict({"map": {"rows": rows}, "rules": {"fog": True}, "teams": teams})


@pytest.mark.parametrize("seed", range(8))
def test_it_does_not_see_through_fog(seed):
    def first_round(scenario):
        battle = Battle(scenario, seed, events=True)
        while battle.round < 2 and (turn := battle.advance()):
            battle.act(turn.creatures[0], affray.Action.end_turn())
        acts = [event for event in battle.drain() if isinstance(event, affray.events.Acted)]
        return [event.action for event in acts if event.creature == acts[0].creature or event.creature < 2][:3]

    assert first_round(fog([0, 5])) == first_round(fog([3, 5]))


def test_its_name_keeps_its_number():
    battle = Battle(MILITIA, 1)
    battle.set_ai("red", " Search : 20 ")
    battle.set_ai("blue", "search")
    assert [team.ai for team in pickle.loads(pickle.dumps(battle)).teams] == ["search:20", "search"]
    assert affray.load("duel", {"teams.red.ai": "search:20"}).teams["red"].ai == "search:20"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("search:0", "from 1 to"),
        ("search:1.5", "from 1 to"),
        ("search:", "from 1 to"),
        ("search:99999999999999999999", "from 1 to"),
        ("brute:3", "only search takes a number"),
        ("serch", "search"),
    ],
)
def test_a_bad_name_is_explained(name, message):
    for use in (
        lambda: Battle(MILITIA, 1).set_ai("red", name),
        lambda: affray.simulate(MILITIA, 1, ai={"red": name}),
        lambda: affray.load("duel", {"teams.red.ai": name}),
    ):
        with pytest.raises(AffrayError, match=message):
            use()
