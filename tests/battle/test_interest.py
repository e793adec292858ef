"""A battle logs, and stops for, only what its listeners want. None of them can tell."""

import pytest
from random_battlefields import random_battlefield
from random_passives import random_open_scenario
from random_scenarios import SEEDS, random_scenario

import affray
from affray import Battle, events
from affray._battle import decoding, interest

TYPES = [each for each in map(vars(events).get, events.__all__) if events.Event in each.__bases__]
SCENARIOS = {
    "plain": lambda seed: random_scenario(seed, 6, features=False),
    "core": lambda seed: random_scenario(seed, 9),
    "passives": lambda seed: random_open_scenario(seed, 6),
    "battlefield": random_battlefield,
}


def listen(battle, *types, team=None):
    """Each event that is heard, with the state in which it was."""
    heard = []
    battle.subscribe(lambda event: heard.append((event, battle.digest)), *types, team=team)
    return heard


def tick_to_the_end(battle):
    while not battle.is_over:
        battle.tick()
    return battle.result


def test_every_type_of_event_has_its_sources():
    assert set(interest._SOURCES) == set(TYPES)


@pytest.mark.parametrize("sort", SCENARIOS)
@pytest.mark.parametrize("seed", SEEDS[::12])
def test_a_subscriber_to_one_type_hears_it_when_one_to_all_would(seed, sort):
    scenario = SCENARIOS[sort](seed)
    team = next(iter(scenario.teams)) if sort == "battlefield" else None
    ticked = Battle(scenario, seed)
    everything = listen(ticked, team=team)
    result = tick_to_the_end(ticked)
    for wanted in TYPES:
        battle = Battle(scenario, seed)
        heard = listen(battle, wanted, team=team)
        assert battle.run() == result
        assert heard == [each for each in everything if isinstance(each[0], wanted)], wanted


@pytest.mark.parametrize("name", ["duel", "ford"])
def test_what_a_subscriber_does_about_a_last_blow_counts(name):
    def fight(play, **keywords):
        battle = Battle(affray.load(name), 2, **keywords)
        heard = listen(battle, events.Fell, events.BattleEnded)

        def avenge(event):
            if len(heard) < 30 and not all(team.standing for team in battle.teams):
                fallen = battle.creature(event.creature)
                battle.spawn(fallen.kind, fallen.team)

        battle.subscribe(avenge, events.Fell)
        return play(battle), heard

    result, heard = fight(Battle.run)
    assert len(heard) > 30
    assert (result, heard) == fight(tick_to_the_end, events=True)


def test_a_subscriber_can_bring_in_another_that_wants_more():
    def fight(play, **keywords):
        battle, later = Battle(affray.load("ford"), 1, **keywords), []
        battle.subscribe(lambda _: later or later.append(listen(battle, events.Damaged)), events.Fell)
        play(battle)
        return later[0]

    assert fight(Battle.run) == fight(tick_to_the_end, events=True) != []


def test_nothing_else_is_decoded_for_a_subscriber_to_falls(monkeypatch):
    decode, decoded = decoding._Decoder.decode, []

    def spy(*arguments):
        found = decode(*arguments)
        decoded.extend(found)
        return found

    monkeypatch.setattr(decoding._Decoder, "decode", spy)
    battle = Battle(affray.load("ford"), 1)
    heard = listen(battle, events.Fell)
    battle.run()
    assert decoded == [event for event, _ in heard] != []
