import gc

import esper
import pytest

import affray
from affray import Action, AffrayError, Battle, events
from affray._battle.scripting import rolling
from affray.ecs import BodyPartHP, Position


def told(battle):
    return [text for event in battle.drain() if (text := battle.describe(event))]


def test_an_attack_is_told_with_every_modifier(battle):
    battle.apply_condition(0, "blessed")
    battle.apply_condition(1, "off_balance")
    battle.drain()
    with rolling(battle, 3, 12, 6, 4):
        battle.act(0, Action.attack(1, part="head"))
    assert told(battle) == [
        "Mira attacks thug 1 with blade, aiming for the head (1 AP).",
        "Blade at thug 1: d20 12 (best of 3 and 12) + 3 proficiency + 2 strength + 2 blessed = 19 "
        "against AC 12, a hit.",
        "Thug 1 takes 7 slashing damage to the head (1d8 rolled 6, +2 strength; 1 soaked), and has 13 HP left.",
        "Thug 1 rolls Fortitude to keep the use of the head: 4 against DC 13, a failure.",
        "Thug 1's head is disabled.",
        "Thug 1 gains the condition Dazed.",
    ]


def test_a_grenade_is_told_from_throw_to_harm(battle):
    battle.place(2, (6, 1))
    battle.drain()
    with rolling(battle, 250, 1, 2, 1, 2, 3, 4):
        battle.act(0, Action.attack((5, 1), "grenade"))
    found = {type(event): event for event in battle.drain()}
    roll, damage = found[events.AttackRolled], found[events.Damaged]
    assert (roll.dice, roll.modifiers[0], roll.against) == (((1000, 250),), ("proficiency", 150), 542)
    assert found[events.Scattered].cell == found[events.AreaCovered].origin != (5, 1)
    assert ([die.face for die in damage.dice], damage.amount, damage.creature) == ([1, 2, 3, 4], 9, 2)


def test_a_scene_follows_a_battle_by_its_events_alone(bundled):
    battle = Battle(bundled, 5, events=True)
    scene = battle.scene()
    for _ in range(150):
        battle.tick()
        for event in battle.drain():
            scene.apply(event)
            assert scene.describe(event) == battle.describe(event)
            hash(event)
        assert scene == battle.scene()


def test_the_numbers_in_events_add_up(bundled):
    battle = Battle(bundled, 6, events=True)
    battle.run()
    found = battle.drain()
    rolls = [event for event in found if isinstance(event, events.AttackRolled)]
    assert rolls and isinstance(found[-1], events.BattleEnded)
    for roll in rolls:
        assert roll.face + sum(amount for _, amount in roll.modifiers) == roll.total
        assert len(roll.dice) == 1 + abs(roll.advantage)
    paid = [each for each in found if isinstance(each, events.Acted) and (each.cost or each.action.verb != "stand")]
    assert len(paid) == battle.actions


def test_no_event_is_dropped_in_a_crowd(yard):
    teams = {name: {"ai": "brute", "deploy": [0, 0, 25, 25], "units": {"thug": 200}} for name in ("red", "blue")}
    battle = Battle(yard.with_changes({"map": {"width": 25, "height": 25}, "teams": teams}), 1)
    harm = []
    battle.subscribe(harm.append, events.Damaged, events.Fell)
    result = battle.run()
    assert sum(isinstance(event, events.Fell) for event in harm) == 400 - sum(result.survivors.values())
    last = {event.creature: event.hp for event in harm if isinstance(event, events.Damaged)}
    assert [last.get(id, 20) for id in range(400)] == battle.columns().hp.tolist()


def test_draining_needs_events_on(yard):
    battle = Battle(yard, 1)
    with pytest.raises(AffrayError, match="events=True"):
        battle.drain()
    battle.events = True
    battle.tick()
    assert battle.drain()[0] == events.RoundBegan(1)
    assert battle.drain() == []


def test_subscribers_are_kept_called_in_order_and_let_go(yard):
    calls = []

    class Listener:
        def hear(self, event):
            calls.append("method")

    battle, listener = Battle(yard, 1), Listener()
    battle.subscribe(lambda event: calls.append("lambda"), events.Healed)
    battle.subscribe(Listener().hear, events.Healed)
    battle.subscribe(listener.hear, events.Healed)
    gc.collect()
    battle.heal(0, 1)
    battle.unsubscribe(listener.hear)
    battle.heal(0, 1)
    assert calls == ["lambda", "method", "method", "lambda", "method"]
    for misuse in (lambda: battle.unsubscribe(listener.hear), lambda: battle.subscribe(events.Healed, print)):
        with pytest.raises(AffrayError):
            misuse()


def test_what_a_handler_causes_comes_afterwards(battle):
    heard = []
    battle.subscribe(lambda event: battle.heal(event.creature, 1), events.Damaged)
    battle.subscribe(lambda event: heard.append(type(event)), events.Damaged, events.Healed)
    battle.damage(0, 3)
    assert (heard, battle.creature(0).hp) == ([events.Damaged, events.Healed], 38)


def test_a_handler_that_raises_loses_nobody_an_event(battle):
    heard = []
    battle.subscribe(lambda event: 1 / 0, events.Damaged)
    battle.subscribe(heard.append, events.Damaged)
    with pytest.raises(ZeroDivisionError):
        battle.damage(0, 3)
    assert ([event.amount for event in heard], battle.creature(0).hp) == ([3], 37)


def test_a_handler_that_raises_lets_the_tick_finish(yard):
    battle = Battle(yard.with_changes({"teams.blue.units.thug": 1}), 1)
    battle.subscribe(lambda event: 1 / 0, events.Fell, events.BattleEnded)
    with pytest.raises(ZeroDivisionError) as caught:
        battle.run()
    assert battle.result == Battle(battle.scenario, 1).run()
    assert "1 more" in caught.value.__notes__[0]


def test_a_scene_follows_the_ground_under_a_swimmer(battle):
    otter = battle.spawn("otter", "red", (1, 2), entry=affray.spec.Creature(hp=5, speed=10, swim=40))
    while otter.id not in (turn := battle.advance()).creatures:
        battle.act(turn.creatures[0], Action.end_turn())
    battle.drain()
    scene = battle.scene()
    for ground in ("water", "open"):
        battle.set_terrain(otter.cell, ground)
        for event in battle.drain():
            scene.apply(event)
        assert scene == battle.scene()


def test_a_scene_follows_an_undo_to_either_side_of_the_end(battle):
    scene, endings = battle.scene(), []
    battle.checkpoint()
    battle.end("red")
    battle.checkpoint()
    for _ in range(2):
        battle.undo()
        for event in battle.drain():
            scene.apply(event)
        assert scene == battle.scene()
        endings.append(scene.ending)
    assert endings == [events.BattleEnded("red", "host_decided", 1), None]


def test_draining_includes_what_a_handler_wrote_to_a_component(battle):
    with battle.world():
        hp = esper.component_for_entity(battle.entity(0), BodyPartHP)
    scene = battle.scene()
    battle.subscribe(lambda event: setattr(hp, "total", 7), events.Placed)
    with battle.world():
        position = esper.component_for_entity(battle.entity(1), Position)
    position.cell = (5, 5)
    for event in battle.drain():
        scene.apply(event)
    assert (scene.figures[0].hp, scene) == (7, battle.scene())


def test_handlers_run_in_the_hosts_world(yard):
    battle, worlds = Battle(yard, 1), set()
    battle.entity(0)
    battle.subscribe(lambda event: worlds.add(esper.current_world))
    battle.run()
    assert worlds == {esper.current_world}
