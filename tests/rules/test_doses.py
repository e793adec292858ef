"""Several doses of one condition, and conditions that change in the middle of a turn."""

from itertools import permutations

import pytest

from affray import Action, AffrayError, Battle, events

STING = {"damage": 1, "on_hit": [{"condition": "paralyzed", "rounds": 1}]}


def acs_over_rounds(hero, foe, rounds):
    """The foe's AC now, and after each of its turns."""
    seen = [foe.ac]
    for _ in range(rounds):
        hero.end_turn()
        foe.end_turn()
        seen.append(foe.ac)
    return seen


@pytest.mark.parametrize("doses", list(permutations([(5, 1), (3, 3), (1, 4)])))
def test_each_dose_keeps_its_own_value_and_duration(fight, doses):
    hero, foe = fight()
    for value, rounds in doses:
        foe.suffer("off_guard", value=value, rounds=rounds)
    assert acs_over_rounds(hero, foe, 4) == [5, 7, 7, 9, 10]


def test_a_flat_check_ends_only_its_own_dose(fight):
    hero, foe = fight()
    foe.suffer("off_guard", value=1, rounds=2)
    foe.suffer("off_guard", value=4)
    hero.end_turn()
    assert not foe.end_turn(rolls=[20]).of(events.ConditionEnded)
    assert foe.ac == 9
    hero.end_turn()
    assert foe.end_turn().only(events.ConditionEnded).condition == "off_guard"


def test_a_dose_that_another_outdoes_adds_no_roll(fight):
    hero, _ = fight()
    hero.suffer("bleeding")
    hero.suffer("bleeding")
    assert hero.end_turn(rolls=[3, 20]).damage == [3]
    assert not hero.has


def test_shaking_off_leaves_a_dose_that_points_cannot_end(fight):
    hero, _ = fight()
    hero.suffer("off_guard", value=1, lasting=True)
    hero.suffer("off_guard", value=4)
    hero.do(Action.shake_off("off_guard"))
    assert (hero.ac, hero.refusal(Action.shake_off("off_guard"))) == (9, "cannot_be_shaken_off")


def test_each_maimed_speed_comes_back_with_its_own_dose(fight):
    hook = {"damage": 1, "on_hit": [{"condition": "maimed", "rounds": 1}]}
    hero, foe = fight({"weapons": ["hook"]}, {"fly": 60}, weapons={"hook": hook})
    foe.suffer("maimed", lasting=True)
    hero.attack(foe, speed="fly", rolls=[19])
    assert foe.speed == 0
    hero.end_turn()
    foe.end_turn()
    assert foe.speed == 60


def test_a_condition_is_announced_only_when_it_comes_and_goes(fight):
    hero, _ = fight(rules={"wounds": True})
    hero.battle.drain()
    hero.suffer("dazed", rounds=2)
    hero.suffer("dazed", lasting=True)
    hero._reader.wound(0)
    hero.battle.remove_condition(hero, "dazed")
    hero.battle.heal(hero, 50)
    kinds = [type(event) for event in hero.battle.drain() if not isinstance(event, events.Updated | events.Healed)]
    assert kinds == [events.ConditionGained, events.Wounded, events.Mended, events.ConditionEnded]


def test_doses_outlive_a_save_and_an_export(fight, tmp_path):
    hero, foe = fight()
    hero.suffer("slowed")
    foe.suffer("off_guard", value=1, lasting=True)
    foe.suffer("slowed", rounds=3)
    foe.suffer("off_guard", value=5, rounds=1)
    hero.battle.save(tmp_path / "doses.save")
    loaded = Battle.load(tmp_path / "doses.save")
    assert loaded.digest == hero.battle.digest
    exported = foe.export()
    assert loaded.creature("foe").export() == exported
    twin = hero.battle.spawn(exported | {"name": "twin"}, "blue")
    assert twin.ac == 5 and twin.export()["further_doses"] == exported["further_doses"]
    with pytest.raises(AffrayError, match="further_doses"):
        hero.battle.spawn(exported | {"further_doses": {"off_guard": 3}}, "blue")


def test_a_full_list_of_doses_gives_up_a_spare_one_and_no_condition(fight):
    _, foe = fight()
    for value in range(1, 60):
        foe.suffer("off_guard", value=value, rounds=100 - value)
    assert foe.ac == 10 - 59
    names = set(foe.battle.scenario.conditions)
    for name in names:
        foe.suffer(name, rounds=500)
    assert foe.has == names


@pytest.mark.parametrize(("condition", "points"), [("paralyzed", 0), ("chest_trauma", 1), ("hasted", 3)])
def test_a_condition_changes_the_points_of_a_turn_under_way(fight, condition, points):
    hero, foe = fight()
    hero.attack(foe, rolls=[1])
    hero.suffer(condition)
    assert hero.action_points == points
    hero.battle.remove_condition(hero, condition)
    assert hero.action_points == min(points, 2)


def test_a_wound_takes_its_point_at_once(fight):
    hero, _ = fight(rules={"wounds": True})
    hero._reader.wound(1)
    assert (hero.has, hero.action_points) == ({"chest_trauma"}, 2)


def test_a_paralysed_creature_takes_no_free_action(fight):
    hero, _ = fight({"abilities": ["mend"]}, abilities={"mend": {"cost": 0, "heal": 1}})
    hero.suffer("paralyzed")
    assert hero.refusal(Action.use("mend")) == "cannot_act"
    assert hero.battle.legal_actions(hero) == [Action.end_turn()]


def test_a_reaction_that_paralyses_ends_the_attack_that_provoked_it(fight):
    hero, foe = fight({"weapons": ["unarmed"]}, {"weapons": ["venom"]}, weapons={"venom": STING})
    hero.attack(foe)
    assert [roll.creature for roll in foe.attack(hero, rolls=[19]).rolls] == [foe.id]
    assert (hero.action_points, foe.lost) == (0, 0)


def test_a_reaction_that_paralyses_ends_the_move_and_the_turn(fight):
    hero, foe = fight(foe={"weapons": ["venom"]}, weapons={"venom": STING})
    start = hero.cell
    hero.move(-3)
    foe.attack(hero, rolls=[19])
    assert (hero.cell, hero.battle.legal_actions(hero)) == (start, [Action.end_turn()])


def test_a_question_is_dropped_when_its_creature_can_no_longer_react(fight):
    hero, foe = fight(foe={"weapons": ["club"]})
    goal = hero.east(-3)
    hero.move(-3)
    foe.suffer("dazed")
    assert hero.battle.advance().creatures == (hero.id,)
    assert hero.cell == goal


def test_a_creature_that_cannot_act_threatens_nobody(fight):
    hero, foe = fight({"weapons": ["pistol"]}, {"weapons": ["club"]})
    assert hero.battle.odds(hero, Action.attack(foe)).modifiers == {"threatened": -4}
    foe.suffer("paralyzed")
    assert not hero.battle.odds(hero, Action.attack(foe)).modifiers and not hero.battle.danger(hero)
    hero.battle.remove_condition(foe, "paralyzed")
    assert hero.cell in hero.battle.danger(hero)
