import gc
import pickle

import esper
import pytest

from affray import Action, AffrayError, Battle
from affray.ecs import ActionPoints, BodyPartHP, Conditions, Identity, Intent, Position, Reach, Size, Team


def view(battle, sort, creature=0):
    with battle.world():
        return esper.component_for_entity(battle.entity(creature), sort)


def test_hit_points_are_live(battle):
    hp = view(battle, BodyPartHP)
    assert dict(hp) == {"head": 15, "torso": 35, "left_arm": 10, "right_arm": 10, "left_leg": 15, "right_leg": 15}
    battle.damage(0, 5, part="head")
    hp["Left Arm"], hp.total = 2, hp.total - 1
    assert (hp["head"], battle.creature(0).hp, battle.creature(0).parts[2].hp) == (10, 94, 2)
    assert ("tail" in hp, hp.get("tail")) == (False, None)
    hp.maximum = 20
    assert (hp.total, hp["head"]) == (20, 3)


def test_the_total_decides_defeat(battle):
    hp, identity = view(battle, BodyPartHP), view(battle, Identity)
    hp.total = 0
    assert (identity.status, battle.clone().run().winner) == ("dead", "blue")
    hp.total = 150
    assert (identity.status, hp.maximum, battle.creature_at((1, 1)).id) == ("active", 150, 0)


def test_a_wound_is_a_condition_until_it_is_healed(battle):
    hp, conditions = view(battle, BodyPartHP), view(battle, Conditions)
    hp.wound("head")
    conditions.clear()
    assert (hp.wounded, conditions) == (("head",), {"dazed"})
    hp["head"] = 1
    assert (hp.wounded, conditions) == ((), set())


def test_conditions_are_a_set(battle):
    conditions = view(battle, Conditions)
    conditions.add("Off-Guard", value=4)
    conditions |= {"slowed"}
    assert (battle.creature(0).ac, battle.creature(0).speed, "off guard" in conditions) == (6, 15, True)
    conditions.remove("slowed")
    assert conditions | {"prone"} == {"off_guard", "prone"}


def test_reach_and_size_reach_the_rules(battle):
    near = battle.threatened(0)
    view(battle, Reach).feet += 10
    assert near < battle.threatened(0)
    view(battle, Size).name = "Large"
    assert (view(battle, Position).cells, view(battle, Reach).feet) == (((1, 1), (2, 1), (1, 2), (2, 2)), 10)
    assert battle.creature_at((2, 2)).id == 0


def test_action_points_last_a_turn_and_their_maximum_for_good(battle):
    battle.set_ai("red", "human")
    points = view(battle, ActionPoints)
    battle.advance()
    points.current, points.maximum = 0, 5
    assert battle.why_not(0, Action.dash()) == "that costs 1 AP, and it has 0"
    battle.act(0, Action.end_turn())
    battle.advance()
    assert (points.current, battle.creature(1).max_action_points) == (5, 3)


@pytest.mark.parametrize(
    ("sort", "name", "value"),
    [
        *((BodyPartHP, "total", value) for value in (-1, 10**9, 1.5, None, "3")),
        (BodyPartHP, "maximum", 0),
        (Reach, "feet", 0),
        (Reach, "feet", 105),
        (Size, "name", "enormous"),
        (Size, "name", None),
        (ActionPoints, "current", -1),
        (ActionPoints, "current", 256),
        (ActionPoints, "maximum", 101),
        (Position, "cell", (3, 1)),
        (Position, "cell", (8, 0)),
        (Intent, "action", "dash"),
        (Intent, "action", Action.attack(99)),
    ],
)
def test_a_value_that_would_corrupt_the_battle_is_refused(battle, sort, name, value):
    before = pickle.dumps(battle)
    with pytest.raises(AffrayError):
        setattr(view(battle, sort), name, value)
    assert pickle.dumps(battle) == before


def test_growing_needs_room(battle):
    with pytest.raises(AffrayError, match="another creature is in the way"):
        view(battle, Size).name = "huge"
    assert battle.creature(0).size == "medium"


def test_a_component_holds_its_values_until_it_is_adopted(battle):
    hp, conditions = BodyPartHP(40), Conditions({"prone"})
    hp["head"] = 1
    assert (hp.total, hp.maximum, "prone" in conditions, repr(Reach(10))) == (40, 40, True, "Reach(feet=10)")
    with pytest.raises(AffrayError, match="not part of a battle"):
        _ = hp.creature
    with battle.world():
        esper.add_component(battle.entity(1), hp)
        esper.add_component(battle.entity(1), conditions)
    battle.damage(1, 4)
    assert (hp.total, hp["head"], hp["torso"], hp.creature) == (36, 1, 14, 1)
    assert [each.name for each in battle.creature(1).conditions] == ["prone"]


def test_a_component_that_cannot_be_adopted_is_turned_away(battle):
    old = view(battle, Size)
    with pytest.raises(AffrayError, match="no room"), battle.world():
        esper.add_component(battle.entity(0), BodyPartHP(1))
        esper.add_component(battle.entity(0), Size("colossal"))
    assert (view(battle, Size) is old, view(battle, BodyPartHP).total) == (True, 100)
    with pytest.raises(AffrayError, match="belongs to another creature"), battle.world():
        esper.add_component(battle.entity(1), old)


def test_a_view_outlives_growth_and_its_battle(field):
    battle = Battle(field, 1)
    hp, team = view(battle, BodyPartHP), view(battle, Team)
    for _ in range(35):
        battle.spawn("orc", "blue")
    battle.damage(0, 1)
    del battle
    gc.collect()
    hp.total -= 1
    assert (hp.total, team.name) == (98, "red")
