import random

import pytest

import affray
from affray import Action, Battle, Scenario
from affray._battle.refusals import checked_order
from affray._odds.actions import sample_of
from affray.systems.engine import Forecast

TRIALS = 2000
HERO = {"hp": 40, "dexterity": 2, "proficiency": 3, "abilities": ["heal"]}


def start(weapons, allies=(), enemies=((4, 1),), rows=("." * 9,) * 5, **hero):
    """The hero is creature 0, at (1, 1), and its turn has begun. Its allies come next."""
    scenario = Scenario(
        map={"rows": rows},
        creatures={
            "hero": HERO | {"weapons": weapons, **hero},
            "dummy": {"hp": 20, "armor": 5, "action_points": 0, "speed": 0, "weapons": ["club"]},
        },
        teams={"red": {"units": {"hero": [(1, 1)], "dummy": allies}}, "blue": {"units": {"dummy": enemies}}},
    )
    battle = Battle(scenario, seed=1, humans="red")
    while 0 not in (turn := battle.advance()).creatures:
        battle.act(turn.creatures[0], Action.end_turn())
    return battle


def test_the_state_of_the_battle_counts_and_is_left_alone():
    battle = start(["revolver"], allies=[(5, 1)])
    battle.apply_condition(2, "off_guard")
    battle.apply_condition(2, "off_balance")
    battle.damage(2, 11)
    battle.damage(2, 2, nonlethal=True)
    digest = battle.digest
    odds = battle.odds(0, Action.attack(2))
    assert odds.modifiers == {"proficiency": 3, "dexterity": 2, "into_melee": -4}
    assert (odds.ac, odds.advantage, odds.hit) == (13, 1, pytest.approx(1 - 0.55**2))
    assert odds.kill == pytest.approx(odds.hit * 0.4)
    assert battle.digest == digest


def test_a_grenade_catches_friends_and_stops_at_walls():
    battle = start(["grenade"], [(5, 2)], [(4, 1), (7, 1)], ("......#..",) * 5, dexterity=20)
    odds = battle.odds(0, Action.attack((5, 1), "grenade"))
    assert {id: each.mean_damage for id, each in odds.creatures.items()} == pytest.approx({1: 14, 2: 14})
    assert (odds.hit, odds.mean_damage) == (pytest.approx(1), 0)


def test_a_flask_aimed_at_a_cell_is_never_a_direct_hit():
    odds = start(["fire_flask"]).odds(0, Action.attack((4, 1), "fire_flask"))
    assert (odds.ac, odds.damage) == (5, pytest.approx({2: 1}))


def test_healing_stops_at_full_health():
    battle = start([])
    battle.damage(0, 9, part="head")
    before = battle.digest, battle.creature(0).hp
    odds = battle.odds(0, Action.use("heal"))
    assert max(odds.healing) == 9 and 0 < odds.mean_healing < 9
    assert (battle.digest, battle.creature(0).hp) == before


def test_other_actions_do_nothing_and_illegal_ones_say_why():
    battle = start(["club"])
    assert battle.odds(0, Action.dash()).damage == {0: 1}
    with pytest.raises(affray.IllegalAction, match="15 ft away"):
        battle.odds(0, Action.attack(1))


@pytest.mark.parametrize("name", sorted(set(affray.bundled_scenarios()) - {"army"}))
def test_the_resolver_agrees_in_the_thick_of_a_battle(name):
    scenario, draw = affray.load(name), random.Random(1)
    battle = Battle(scenario, seed=1, humans=list(scenario.teams), ask_reactions=True)
    checked = 0
    while checked < 25 and (decision := battle.advance()):
        asked = isinstance(decision, affray.Question)
        id = decision.creature if asked else decision.creatures[0]
        if uses := [action for action in battle.legal_actions(id) if action.verb in ("attack", "use")]:
            action = draw.choice(uses)
            odds = battle.odds(id, action)
            forecast = Forecast(battle._engine, id, checked_order(battle._editor(id), action))
            victim = draw.choice(list(odds.creatures) or [forecast.target])
            own, sampled = odds.creatures.get(victim, odds), sample_of(forecast, victim, TRIALS, checked)
            variance = sum(chance * (amount - own.mean_damage) ** 2 for amount, chance in own.damage.items())
            assert abs(sampled.mean_damage - own.mean_damage) <= 5 * (variance / TRIALS) ** 0.5 + 0.02, action
            assert (sampled.hit, sampled.rider) == pytest.approx((odds.hit, own.rider), abs=0.05), action
            checked += 1
        battle.answer(battle.suggest(id)) if asked else battle.act(id, battle.suggest(id))
    assert checked >= 10
