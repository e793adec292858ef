"""Opening and closing doors."""

import pytest

from affray import Action, events

GUN = {"weapons": ["rifle"]}


def door_of(fighter, x):
    return fighter.battle.creature_at((x, 0))


def test_an_open_door_blocks_nothing_until_it_is_closed(fight):
    hero, foe = fight(GUN, picture="H+..F")
    battle, door = hero.battle, door_of(hero, 1)

    def ways():
        return (
            door.is_open,
            battle.sees(hero, foe),
            not battle.why_not(hero, Action.attack(foe)),
            bool(battle.reachable(hero)),
        )

    assert ways() == (False,) * 4
    assert hero.do(Action.open(door)).only(events.DoorOpened) == events.DoorOpened(door.id, hero.id)
    assert ways() == (True,) * 4
    assert hero.do(Action.close(door)).only(events.DoorClosed) == events.DoorClosed(door.id, hero.id)
    assert (ways(), hero.action_points) == ((False,) * 4, 1)


def test_the_doors_of_a_map_follow_the_objects_row_by_row(fight):
    hero, _ = fight(picture="H..+\n+..F", objects={"barrel": [[1, 1]]})
    objects = [(each.id, each.kind, each.cell) for each in hero.battle.creatures()[2:]]
    assert objects == [(2, "barrel", (1, 1)), (3, "door", (3, 0)), (4, "door", (0, 1))]


def test_what_cannot_be_opened_or_closed(fight):
    hero, _ = fight(picture=".H+.+F", objects={"barrel": [[0, 0]]})
    barrel, near, far = (door_of(hero, x) for x in (0, 2, 4))
    tries = (Action.open(barrel), Action.open(far), Action.close(near))
    assert [hero.refusal(action) for action in tries] == ["not_a_door", "too_far", "no_need"]
    hero.do(Action.open(near))
    assert hero.refusal(Action.open(near)) == "no_need"
    hero.battle.spend(hero, 2)
    assert hero.refusal(Action.close(near)) == "no_points"


@pytest.mark.parametrize(
    ("body", "opens"), [("humanoid", True), ("four_armed", True), ("quadruped", False), ("serpentine", False)]
)
def test_it_takes_a_hand(fight, body, opens):
    hero, _ = fight({"body": body, "weapons": ["bite"]}, picture="H+F")
    action = Action.open(door_of(hero, 1))
    assert (action in hero.battle.legal_actions(hero)) == opens
    assert opens or hero.refusal(action) == "no_hand"


def test_it_cannot_close_on_a_creature(fight):
    hero, _, ally = fight(picture="AH+..F")
    door = door_of(hero, 2)
    hero.do(Action.open(door))
    assert door_of(hero, 2) == door
    ally.move(2)
    assert (door_of(hero, 2).id, hero.refusal(Action.close(door))) == (ally.id, "no_room")
    ally.move(1)
    assert hero.do(Action.close(door)).of(events.DoorClosed)


def test_a_door_that_is_broken_while_it_is_open_leaves_whoever_stands_there(fight):
    hero, _ = fight(picture="H+..F")
    door = door_of(hero, 1)
    hero.do(Action.open(door))
    hero.move(1)
    hero.battle.damage(door, 100)
    assert door_of(hero, 1).id == hero.id
    hero.move(1)
    assert door_of(hero, 1) is None
