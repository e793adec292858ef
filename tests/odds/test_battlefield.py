"""Cover, flanking and odds from another cell."""

import pytest

import affray
from affray import Action, AffrayError, Battle, IllegalAction, Scenario
from affray._battle.refusals import checked_order
from affray._odds.actions import sample_of
from affray._odds.sheets import sheets
from affray.systems.engine import Forecast

ROWS = [".........", "....o....", ".........", "........#"]
BOMB = {"kind": "fling", "damage": 10, "range": 60, "area": {"type": "grenade", "size": 15, "save": "reflex", "dc": 14}}


def start(foe_at=(5, 1), friends=()):
    """The hero, at (0, 1), is creature 0 and has the turn. The foe is the last."""
    scenario = Scenario(
        map={"rows": ROWS},
        rules={"flanking": True},
        weapons={"bomb": BOMB},
        creatures={
            "hero": {"hp": 40, "dexterity": 3, "weapons": ["longsword", "shortbow", "bomb"]},
            "dummy": {"hp": 20, "ac": 12, "speed": 0, "weapons": ["club"]},
        },
        teams={"red": {"units": {"hero": [(0, 1)], "dummy": friends}}, "blue": {"units": {"dummy": [foe_at]}}},
    )
    battle = Battle(scenario, seed=1, humans=["red", "blue"], events=True)
    while 0 not in (turn := battle.advance()).creatures:
        battle.act(turn.creatures[0], Action.end_turn())
    return battle


def test_cover_is_named_and_depends_on_the_origin():
    battle = start()
    battle.act(0, Action.draw("shortbow"))
    shot, digest = Action.attack(1), battle.digest
    assert (battle.odds(0, shot).ac, battle.odds(0, shot).ac_modifiers) == (14, {"cover": 2})
    assert battle.odds(0, shot, origin=(0, 1)) == battle.odds(0, shot)
    supposed = battle.odds(0, shot, origin=(5, 3))
    assert (supposed.ac, supposed.ac_modifiers, battle.digest) == (12, {}, digest)
    battle.place(0, (5, 3))
    assert battle.odds(0, shot) == supposed


def test_flanking_is_named_in_the_odds_and_in_the_roll():
    battle = start((2, 1), friends=[(3, 1)])
    assert battle.odds(0, Action.attack(2), origin=(1, 1)).ac_modifiers == {"flanking": -2}
    assert battle.odds(0, Action.attack(2), origin=(2, 0)).ac_modifiers == {}
    battle.place(0, (1, 1))
    battle.act(0, Action.attack(2))
    assert [event.ac_modifiers for event in battle.drain() if hasattr(event, "against")] == [(("flanking", -2),)]


def test_an_origin_ignores_the_turn_but_not_the_range():
    battle = start()
    assert battle.odds(1, Action.attack(0), origin=(1, 1)).hit > 0
    with pytest.raises(IllegalAction, match="not its turn"):
        battle.odds(1, Action.attack(0))
    with pytest.raises(IllegalAction, match="the target is 15 ft away"):
        battle.odds(1, Action.attack(0), origin=(3, 1))
    for origin in ((8, 3), (0, 1), (9, 0), "here"):
        with pytest.raises(AffrayError):
            battle.odds(1, Action.attack(0), origin=origin)
    assert battle.creature(1).cell == (5, 1)
    battle.damage(1, 99)
    with pytest.raises(AffrayError):
        battle.odds(1, Action.attack(0), origin=(1, 1))


def test_cover_against_an_area_is_reckoned_for_each_landing():
    battle, throw = start(), Action.attack((3, 1), "bomb")
    exact = battle.odds(0, throw).creatures[1].mean_damage
    forecast = Forecast(battle._engine, 0, checked_order(battle._editor(0), throw))
    assert sample_of(forecast, 1, 200_000, 1).mean_damage == pytest.approx(exact, abs=0.05)
    battle.set_terrain((4, 1), "open")
    assert battle.odds(0, throw).creatures[1].mean_damage > exact + 0.05


@pytest.mark.parametrize("conditions", [[], ["veiled"]])
def test_the_battlefield_plays_no_part_in_a_duel(conditions):
    scenario = Scenario(
        map={"width": 60, "height": 60},
        rules={"fog": True},
        hazards={"embers": {"cells": [[50, 50]], "effects": [{"damage": 1}]}},
        conditions={"veiled": {"unseen": True}},
        abilities={"call": {"target": "self", "effects": [{"summon": "wolf"}]}},
        creatures={
            "caller": {"hp": 9, "weapons": ["shortbow"], "abilities": ["call"]},
            "mark": {"hp": 9, "ac": 17, "conditions": conditions},
        },
        teams={"red": {"units": {"caller": 1}}, "blue": {"units": {"mark": 1}}},
    )
    assert affray.odds(scenario, "caller", "mark", distance=30).ac == 17
    assert sheets(scenario)["caller"].attacks[0].mean_damage > 0
