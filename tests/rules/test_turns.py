from collections import Counter
from functools import cache

import esper
import pytest

import affray
from affray import Action, Battle, Scenario, events
from affray._battle.scripting import scripted_start
from affray.ecs import Intent
from affray.systems import TacticsProcessor


@cache
def platoons(**rules):
    data = {
        "rules": rules,
        "creatures": {"quick": {"hp": 5, "dexterity": 3}, "slow": {"hp": 5}},
        "teams": {
            "red": {"ai": "human", "units": {"quick": 1, "slow": 2}},
            "blue": {"ai": "human", "units": {"slow": 2}},
        },
    }
    return Scenario.from_dict(data)


def set_up(faces, seed=0, **rules):
    return scripted_start(platoons(**rules), faces, seed=seed)


def turns(battle, count):
    """The next groups to act."""
    groups = []
    for _ in range(count):
        groups.append(battle.advance().creatures)
        for creature in groups[-1]:
            battle.act(creature, Action.end_turn())
    return groups


def test_initiative_is_rolled_once_and_equal_team_mates_act_together():
    battle = set_up([7, 10, 2, 15, 9])
    assert [each.initiative for each in battle.creatures()] == [10, 10, 2, 15, 9]
    assert (turns(battle, 8), battle.round) == ([(3,), (0, 1), (4,), (2,)] * 2, 2)


def test_side_initiative_makes_each_team_one_group():
    assert turns(set_up([8, 10], initiative="side"), 2) == [(0, 1, 2), (3, 4)]


@pytest.mark.parametrize(("faces", "rules"), [([7, 10, 10, 10, 10], {}), ([7, 10], {"initiative": "side"})])
def test_teams_that_tie_draw_lots(faces, rules):
    first = Counter(set_up(faces, seed, **rules).initiative_order()[0].creatures for seed in range(200))
    assert first == pytest.approx({(0, 1, 2): 100, (3, 4): 100}, abs=28)


def test_a_turn_gives_3_ap_and_everyone_starts_with_2_rp(fight):
    hero, foe = fight()
    assert (hero.action_points, hero.reaction_points, foe.reaction_points) == (3, 2, 2)
    assert foe.cannot_attack(hero) == "not_its_turn"
    hero.end_turn()
    foe.end_turn()
    assert hero.action_points == 3


def test_the_rules_or_an_entry_set_the_points(fight):
    hero, foe = fight({"action_points": 1, "reaction_points": 0}, rules={"action_points": 5, "reaction_points": 4})
    assert (hero.action_points, hero.reaction_points) == (1, 0)
    hero.end_turn()
    assert (foe.action_points, foe.reaction_points) == (5, 4)


def test_drawing_costs_1_ap_and_puts_the_other_weapon_away(fight):
    hero, foe = fight({"weapons": ["club", "mace"]})
    assert hero.cannot_attack(foe, "mace") == "not_in_hand"
    hero.do(Action.draw("mace"))
    assert (hero.action_points, hero.weapon("mace").ready, hero.weapon("club").ready) == (2, True, False)


def test_an_ai_that_spends_nothing_for_two_ticks_ends_its_turn():
    class Stupor(esper.Processor):
        def process(self, battle):
            for _, intent in esper.get_component(Intent):
                intent.action = None

    battle = Battle(affray.load("duel", overrides=["rules.initiative=side"]), 1, events=True)
    with battle.world():
        esper.add_processor(Stupor(), TacticsProcessor.priority - 1)
    ended = []
    for _ in range(2):
        battle.tick()
        ended.append(any(isinstance(event, events.TurnEnded) for event in battle.drain()))
    assert ended == [False, True]
    battle.close()
