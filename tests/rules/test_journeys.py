"""Between fights: long walks, waypoints, and battles that go on with no enemy."""

import pytest

from affray import Action, AffrayError, events

ROAD = "H" + "." * 14 + "#F"


def test_a_whole_path_goes_beyond_this_turn_and_is_empty_where_there_is_no_way(fight):
    hero, foe = fight(picture=ROAD)
    assert not hero.battle.path(hero, (14, 0))
    assert list(hero.battle.path(hero, (14, 0), whole=True)) == [(x, 0) for x in range(1, 15)]
    assert not hero.battle.path(foe, (14, 0), whole=True)


@pytest.mark.parametrize(("within", "stops"), [(None, [6, 12, 14]), (5, [6, 12, 13])])
def test_an_approach_to_a_cell_goes_as_far_along_the_way_as_it_can(fight, within, stops):
    hero, foe = fight(picture=ROAD)
    for x in stops:
        hero.do(Action.approach((14, 0), within=within))
        assert hero.cell == (x, 0)
        hero.end_turn(), foe.end_turn()


def test_a_move_passes_through_its_waypoints_in_order(fight):
    hero, _ = fight(picture="..H...#F")
    action = Action.move((3, 0), via=[(1, 0), (4, 0)])
    with pytest.raises(AffrayError, match="waypoints"):
        hero.battle.encode(hero, action)
    assert hero.refusal(Action.move((3, 0), via=[(0, 0), (5, 0)]))
    assert [x for x, _ in hero.do(action).only(events.Moved).path] == [1, 2, 3, 4, 3]
    assert hero.movement == 5


def test_without_a_round_limit_it_goes_on(fight):
    hero, foe = fight(picture=ROAD, rules={"max_rounds": "none"})
    for _ in range(110):
        hero.end_turn(), foe.end_turn()
    assert (hero.battle.round, hero.battle.is_over) == (111, False)


def test_with_victory_by_goals_the_last_side_standing_must_still_meet_its_own(fight):
    hero, foe = fight(picture="H....F", rules={"victory": "goals"}, teams={"red": {"goal": {"reach": [3, 0, 1, 1]}}})
    hero.battle.damage(foe, 100)
    hero.move(1)
    assert not hero.battle.is_over
    assert hero.move(2).only(events.BattleEnded).reason == "reached"


@pytest.mark.parametrize("reason", ["nobody_standing", "round_limit"])
def test_or_else_it_is_a_draw(fight, reason):
    rules = {"victory": "goals", "max_rounds": 1}
    hero, foe = fight(picture="H....F", rules=rules, teams={"red": {"goal": {"reach": [3, 0, 1, 1]}}})
    for each in (foe, hero) if reason == "nobody_standing" else (foe,):
        hero.battle.damage(each, 100)
    hero.battle.set_ai("red", "brute")
    result = hero.battle.run()
    assert (result.winner, result.reason) == (None, reason)
