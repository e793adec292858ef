"""Sight, fog, unseen creatures and sleepers."""

import pytest

from affray import Action, events

FOG = {"fog": True}
GUN = {"weapons": ["rifle"]}
ASLEEP = {"stance": "asleep"}
VEILED = {"veiled": {"unseen": True}}


def is_seen(fighter, team="red"):
    return fighter.battle.scene(team=team).figures[fighter.id].seen


@pytest.mark.parametrize(
    ("between", "seen"), [(".", True), ("=", True), ("o", True), ("~", True), ("#", False), ("%", False), ("+", False)]
)
def test_what_stops_sight(fight, between, seen):
    hero, foe = fight(picture=f"H.{between}.F", rules=FOG)
    assert hero.battle.sees(hero, foe) == hero.battle.sees(foe, hero) == is_seen(foe) == seen
    assert hero.battle.visible("red").tolist() == [[True, True, True, seen, seen]]


def test_nothing_is_aimed_beyond_a_creatures_sight_even_without_fog(fight):
    hero, foe = fight({"weapons": ["rifle", "grenade"], "sight": 15}, picture="H...F")
    assert (hero.battle.sees(hero, foe), hero.battle.sees(foe, hero), is_seen(foe)) == (False, True, True)
    assert hero.cannot_attack(foe) and hero.cannot_attack((4, 0), "grenade")
    hero.move(1)
    assert hero.attack(foe, rolls=[1]).roll.target == foe.id


def test_a_side_knows_what_any_of_it_sees(fight):
    hero, foe, ally = fight(GUN, picture="H.#.F.A", rules=FOG)
    assert (is_seen(foe), is_seen(hero, "blue"), hero.cannot_attack(foe)) == (True, False, "no_line")
    hero.battle.drain()
    hero.battle.damage(ally, 100)
    assert events.Lost(foe.id, ("red",), (4, 0)) in hero.battle.drain()
    assert (is_seen(foe), hero.cannot_attack(foe)) == (False, "no_target")


def test_a_hidden_enemy_is_refused_alike_whatever_its_state(fight):
    hero, foe, other = fight(GUN, picture="H.#.FO", rules=FOG)
    hero.battle.damage(other, 100)
    assert {hero.refusal(verb(each)) for each in (foe, other) for verb in (Action.attack, Action.approach)} == {
        "no_target"
    }


def test_a_side_remembers_where_it_last_saw_an_enemy(fight):
    hero, foe = fight({"sight": 15}, picture="H.F......", rules=FOG)
    hero.end_turn()
    assert foe.move(5).only(events.Lost) == events.Lost(foe.id, ("red",), (3, 0))
    figure = hero.battle.scene(team="red").figures[foe.id]
    assert (figure.seen, figure.cell, foe.cell) == (False, (3, 0), (7, 0))


def test_a_mover_is_watched_at_every_step_and_looks_round_only_where_it_stops(on_squares):
    hero, foe = on_squares(picture="H......\n###.###\n###.###\n###.###\n###F###", rules=FOG)
    log = hero.move(6)
    assert [(type(event), event.creature) for event in log.of(events.Sighted | events.Lost)] == [
        (events.Sighted, hero.id),
        (events.Lost, hero.id),
    ]
    assert (log.only(events.Sighted).cell, is_seen(foe)) == ((3, 0), False)


def test_a_teams_events_leave_out_what_it_did_not_see(fight):
    hero, foe = fight({"sight": 10}, picture="H.....F", rules=FOG)
    battle = hero.battle
    hero.end_turn()
    battle.act(foe, Action.move((1, 0)))
    told = battle.drain(team="red")
    assert [event.cell for event in told if isinstance(event, events.Sighted)] == [(2, 0)]
    assert {cell for event in told if isinstance(event, events.Moved) for cell in event.path} <= {(2, 0), (1, 0)}
    assert is_seen(foe)


def test_a_move_that_meets_an_unseen_creature_stops_there_and_pays_for_the_step(fight):
    hero, foe = fight({"sight": 5}, picture="H...F..", rules=FOG)
    assert {(4, 0), (6, 0)} <= set(hero.battle.reachable(hero))
    log = hero.move(6)
    assert (hero.cell, hero.movement, log.only(events.Sighted).creature) == ((3, 0), 10, foe.id)


def test_an_area_catches_the_hidden_though_its_preview_does_not(fight):
    bomb = {"bomb": {"damage": 4, "range": 30, "area": {"type": "grenade", "size": 10}}}
    hero, foe = fight({"weapons": ["bomb"]}, picture="H...%F", rules=FOG, weapons=bomb)
    assert not hero.battle.area(hero, Action.attack((3, 0))).creatures
    hero.attack((3, 0), rolls=[1000])
    assert foe.lost == 4


@pytest.mark.parametrize("fog", [False, True])
def test_the_unseen_are_hidden_from_all_but_a_side_that_is_next_to_them(fight, fog):
    hero, foe, ally = fight(GUN, picture="H..F..A", rules={"fog": fog}, conditions=VEILED)
    foe.suffer("veiled")
    assert (is_seen(foe), is_seen(foe, "blue"), hero.cannot_attack(foe)) == (False, True, "no_target")
    ally.move(-2)
    assert is_seen(foe) and hero.attack(foe, rolls=[1]).roll.target == foe.id
    hero.battle.place(ally, (6, 0))
    assert not is_seen(foe)
    hero.battle.remove_condition(foe, "veiled")
    assert is_seen(foe)


def test_a_sleeper_cannot_act(fight):
    hero, foe = fight(foe=ASLEEP, picture="H.#.F.")
    assert hero.end_turn().of(events.Woke) == []
    assert foe.asleep and not [action for action in hero.battle.legal_actions(foe) if action.verb != "end_turn"]


def test_a_sleeper_does_not_react_to_one_that_it_cannot_see(fight):
    sentry = ASLEEP | {"weapons": ["pike"], "sight": 5}
    hero, foe = fight(foe=sentry, picture=".H.F")
    hero.move(-1)
    assert (hero.cell, foe.asleep, foe.offered) == ((0, 0), True, set())


def test_it_wakes_when_it_is_hurt(fight):
    hero, foe = fight(GUN, ASLEEP | {"sight": 10}, picture="H....F")
    assert not hero.attack(foe, rolls=[1]).of(events.Woke)
    assert hero.attack(foe, rolls=[19, 1, 1]).only(events.Woke).creature == foe.id
    assert not foe.asleep


def test_it_wakes_when_an_enemy_comes_into_its_sight(fight):
    hero, foe = fight(foe=ASLEEP | {"sight": 10}, picture="H....F")
    assert not hero.move(2).of(events.Woke)
    assert hero.move(1).only(events.Woke).creature == foe.id


def test_an_unseen_enemy_wakes_it_only_from_next_to_it(fight):
    hero, foe = fight({"conditions": ["veiled"]}, ASLEEP, picture="H...F", conditions=VEILED)
    assert not hero.move(2).of(events.Woke)
    assert hero.move(1).only(events.Woke).creature == foe.id


@pytest.mark.parametrize(("picture", "wakes"), [("H+.F.O", True), ("H+.F#O", False)])
def test_one_that_wakes_rouses_the_allies_who_see_it(fight, picture, wakes):
    hero, foe, other = fight(other={"sight": 10}, picture=picture, teams={"blue": ASLEEP})
    assert foe.asleep and other.asleep
    hero.do(Action.open(hero.battle.creature_at((1, 0))))
    assert (foe.asleep, other.asleep) == (False, not wakes)
