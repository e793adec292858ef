import tracemalloc

import esper
import pytest

import affray
from affray import Action, AffrayError, Battle, spec
from affray._battle import history
from affray.ecs import ActionPoints, BodyPartHP, Conditions, Identity, Intent, Position, Reach, Size, Team

WRITES = [
    (BodyPartHP, lambda view: setattr(view, "total", 1)),
    (BodyPartHP, lambda view: view.wound("head")),
    (Conditions, lambda view: view.add("prone")),
    (Conditions, lambda view: view.discard("prone")),
    (ActionPoints, lambda view: setattr(view, "maximum", 9)),
    (Position, lambda view: setattr(view, "cell", (0, 5))),
    (Reach, lambda view: setattr(view, "feet", 20)),
    (Size, lambda view: setattr(view, "name", "tiny")),
    (Team, lambda view: setattr(view, "holds", True)),
    (Intent, lambda view: setattr(view, "action", Action.dash())),
    (Identity, lambda view: view.creature),
    (Identity, lambda view: view.name),
]


@pytest.mark.parametrize(("sort", "use"), WRITES)
def test_a_component_of_an_undone_spawn_is_void(battle, sort, use):
    battle.checkpoint()
    first = battle.spawn("thug", "red")
    with battle.world():
        view = esper.component_for_entity(battle.entity(first), sort)
    battle.undo()
    second, digest = battle.spawn("thug", "red"), battle.digest
    with pytest.raises(AffrayError, match="undone"):
        use(view)
    assert (battle.digest, "undone" in repr(view)) == (digest, True)
    with battle.world():
        use(esper.component_for_entity(battle.entity(second), sort))


def test_a_combatant_of_an_undone_spawn_is_void(battle):
    mira = battle.creature("Mira")
    battle.checkpoint()
    wolf = battle.spawn("wolf", "red")
    battle.undo()
    thug = battle.spawn("thug", "blue")
    assert (wolf.id, wolf != thug, repr(wolf), mira.hp) == (thug.id, True, "<Combatant 3: undone>", 40)
    for use in (lambda: wolf.hp, lambda: battle.damage(wolf, 1), lambda: Action.attack(wolf), wolf.export):
        with pytest.raises(AffrayError, match="undone"):
            use()
    assert thug.hp == thug.max_hp


def test_a_view_outlasts_an_undo_that_keeps_its_creature(battle):
    wolf = battle.spawn("wolf", "red")
    battle.checkpoint()
    battle.remove(wolf)
    battle.undo()
    assert (wolf.status, wolf) == ("active", battle.creature(3))


@pytest.mark.filterwarnings("ignore:no cell of its team")
def test_undo_brings_back_the_ground_and_the_kinds(yard):
    battle = Battle(yard, 1)
    battle.checkpoint()
    battle.set_terrain([(5, y) for y in range(6)], "wall")
    battle.spawn("imp", "blue", entry=spec.Creature(hp=7))
    battle.undo()
    twin = Battle(yard, 1)
    assert battle.scene() == twin.scene()
    for each in (battle, twin):
        each.spawn("imp", "blue", entry=spec.Creature(hp=30, armor=9, weapons=["claw"]))
    assert battle.run() == twin.run()


def test_a_hundred_steps_are_kept(battle):
    for _ in range(120):
        battle.checkpoint()
    for _ in range(100):
        battle.undo()
    assert not battle.can_undo


@pytest.mark.parametrize(
    "change",
    [
        lambda battle, step: battle.set_terrain((50, step), "wall"),
        lambda battle, step: battle.spawn(f"imp {step}", "a", entry=spec.Creature(hp=7, weapons=["longsword"])),
    ],
)
def test_undo_keeps_to_its_memory_whatever_is_changed(monkeypatch, change):
    monkeypatch.setattr(history, "MOST_BYTES", 2_000_000)
    teams = {"a": {"units": {"orc": 1}}, "b": {"units": {"orc": 1}}}
    battle = Battle(affray.Scenario(map=spec.Map(width=100, height=100), teams=teams), 1)
    held = []
    tracemalloc.start()
    try:
        for step in range(60):
            battle.checkpoint()
            held.append(battle._engine.bytes_held)
            change(battle, step)
        steps, before = len(battle._history), tracemalloc.get_traced_memory()[0]
        battle._history = None
        traced = before - tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert steps > 10
    assert traced + sum(held[-steps:]) <= 2_000_000  # A state's own block is not traced.
