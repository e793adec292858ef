"""Bots in a single battle."""

import pytest

import affray
from affray import Action, AffrayError, Battle, Bot, IllegalAction

COPYCAT = Bot(lambda battle, creature: battle.suggest(creature))


def seated(bot, scenario="duel", team="red", **options):
    battle = Battle(scenario, 1, battle=3, **options)
    battle.set_ai(team, bot)
    return battle


def test_run_tick_and_clones_play_what_a_human_with_its_choices_would():
    human = Battle("ford", 1, battle=3, humans="militia")
    while turn := human.advance():
        human.act(turn.creatures[0], human.suggest(turn.creatures[0]))
    battle = seated(COPYCAT, "ford", "militia")
    ticked = battle.clone()
    while not ticked.is_over:
        assert ticked.decision is None
        ticked.tick()
    assert battle.run() == ticked.result == human.result
    assert battle.teams[0].ai is COPYCAT and not battle.can_undo


def test_reactions_are_the_tactical_ai_s_even_when_humans_are_asked():
    asked, plain = (seated(COPYCAT, ask_reactions=asks).run() for asks in (True, False))
    assert (asked.winner, asked.actions, asked.named) == (plain.winner, plain.actions, plain.named)


def test_a_human_plays_against_it_and_undoes():
    battle = seated(COPYCAT, humans="blue")
    battle.act(battle.advance().creatures[0], Action.end_turn())
    assert battle.advance().team == "blue"
    after = battle.digest
    battle.undo()
    battle.act(battle.advance().creatures[0], Action.end_turn())
    battle.advance()
    assert battle.digest == after
    battle.set_ai("red", "human")
    battle.set_ai("blue", "brute")
    assert battle.advance().team == "red"


def test_a_save_needs_its_bot_again(tmp_path):
    battle = seated(COPYCAT)
    battle.save(tmp_path / "a.save")
    assert Battle.load(tmp_path / "a.save").advance().team == "red"
    assert Battle.load(tmp_path / "a.save", setup=lambda each: each.set_ai("red", COPYCAT)).run() == battle.run()


def test_its_clones_call_no_bot():
    called = set()

    @Bot
    def thinker(battle, creature):
        called.add(battle)
        action, trial, again = battle.suggest(creature, thinker), battle.clone(1), battle.clone(2)
        trial.act(creature, action)
        assert trial.teams[0].ai == "tactical" and trial.clone().run()
        again.set_ai(creature.team, thinker)
        assert again.run()
        return action

    battle = seated(thinker)
    battle.set_ai("blue", Bot(lambda battle, creature: called.add(battle) or battle.suggest(creature)))
    assert battle.run().winner and called == {battle}


@pytest.mark.parametrize("refunds", [False, True])
def test_every_turn_ends(refunds):
    """Also if each action that costs AP is followed by one that gives them back."""
    abilities = {
        "rest": {"cost": 0, "target": "self", "effects": [{"action_points": 1}]},
        "hum": {"cost": int(refunds), "target": "self", "effects": [{"heal": 1}]},
    }
    changes = {"abilities": abilities, "creatures.fencer.abilities": list(abilities), "rules.max_rounds": 1}
    calls = []

    def dawdle(battle, creature):
        calls.append(None)
        return Action.use("rest" if refunds and len(calls) % 2 == 0 else "hum")

    battle = seated(Bot(dawdle), affray.load("duel").with_changes(changes))
    battle.set_ai("blue", Bot(lambda *_: Action.end_turn()))
    assert battle.run().reason and len(calls) == 16 + refunds


@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (lambda battle, creature: None, IllegalAction, "which is no Action"),
        (lambda battle, creature: Action.stand(), IllegalAction, "illegal action: .* not prone"),
        (lambda battle, creature: 1 / 0, AffrayError, r"raised ZeroDivisionError: division by zero \(line \d+"),
        (lambda battle, creature: battle.run(), AffrayError, "cannot advance its own battle"),
        (lambda battle, creature: battle.act(creature, Action.end_turn()), AffrayError, "cannot act in its own"),
    ],
)
def test_a_failure_names_the_battle_which_can_then_go_on(function, error, words):
    battle = seated(Bot(function))
    with pytest.raises(error, match=f'in battle 3 of seed 1, round 1, <lambda> .team "red". .*{words}'):
        battle.run()
    battle.set_ai("red", COPYCAT)
    assert battle.run() == seated(COPYCAT).run()


def test_what_is_no_bot():
    with pytest.raises(AffrayError, match="made of a function"):
        Bot("brute")
    with pytest.raises(AffrayError, match=r"affray\.Bot"):
        seated(COPYCAT.function)
