import gc
import pickle

import esper
import pytest

from affray import Action, AffrayError, Battle, events
from affray.ecs import BodyPartHP, Identity, Intent, Position, Size, Team
from affray.systems import TurnProcessor


def test_battles_leave_each_other_and_the_host_alone(field):
    class Host(esper.Processor):
        def process(self):
            calls.append(self)

    calls, sprite = [], esper.create_entity("sprite")
    esper.add_processor(Host())
    battles = [Battle(field, seed) for seed in (1, 2)]
    for battle in battles:
        battle.entity(0)
    for _ in range(20):
        for battle in battles:
            battle.tick()
    digests = [battle.digest for battle in battles]
    esper.process()
    assert (len(calls), [battle.digest for battle in battles]) == (1, digests)
    assert [battle.run() for battle in battles] == [Battle(field, seed).run() for seed in (1, 2)]
    assert esper.get_component(str) == [(sprite, "sprite")]


def test_a_world_goes_with_its_battle(field):
    gc.collect()
    before = esper.list_worlds()
    with Battle(field, 1).world():
        assert len(esper.list_worlds()) == len(before) + 1
    assert esper.list_worlds() == before
    with Battle(field, 1) as kept, kept.world():
        pass
    assert esper.list_worlds() == before
    with kept.world():
        kept.close()
    assert (esper.list_worlds(), kept.run()) == (before, Battle(field, 1).run())


def test_a_spawned_creature_gets_an_entity_and_an_undone_one_loses_it(battle):
    with battle.world():
        battle.checkpoint()
        hp = BodyPartHP(9)
        orc = battle.spawn("orc", "red", components=[hp])
        assert esper.component_for_entity(battle.entity(orc), BodyPartHP) is hp
        battle.undo()
        assert sorted(each.creature for _, each in esper.get_component(Identity)) == [0, 1, 2]
    with pytest.raises(AffrayError, match="no creature 3"):
        hp.total = 1


@pytest.mark.parametrize("immediate", [False, True])
def test_deleting_an_entity_removes_the_creature_but_defeat_keeps_it(battle, immediate):
    battle.damage(1, 100)
    with battle.world():
        esper.delete_entity(battle.entity(2), immediate)
    assert [each.status for each in battle.creatures()] == ["active", "dead", "removed"]
    assert battle.run().winner == "red"
    with battle.world():
        assert len(esper.get_component(Identity)) == 2


def test_components_attach_beside_the_hosts_own(battle):
    hp = BodyPartHP(30)
    entity = esper.create_entity("sprite", hp)
    assert battle.attach(0, entity) == battle.entity(0) == entity
    [(_, (sprite, position))] = esper.get_components(str, Position)
    position.cell = (0, 5)
    assert (sprite, battle.creature(0).cell, battle.creature(0).max_hp) == ("sprite", (0, 5), 30)
    assert events.Placed(0, (0, 5), False) in battle.drain()
    for creature, other in ((0, None), (1, entity), (1, 99)):
        with pytest.raises(AffrayError):
            battle.attach(creature, other)
    battle.detach(0)
    battle.tick()
    assert (esper.components_for_entity(entity), battle.creature(0).status) == (("sprite",), "active")


def test_the_hosts_entities_adopt_and_remove_too(battle):
    first, second = battle.attach(0), battle.attach(2)
    esper.add_component(first, BodyPartHP(500))
    esper.delete_entity(second)
    esper.process()
    battle.tick()
    assert (battle.creature(0).max_hp, battle.creature(2).status) == (500, "removed")


def test_a_host_world_that_is_gone_is_forgotten(battle, field):
    esper.switch_world("level")
    battle.attach(0)
    esper.switch_world("host")
    esper.delete_world("level")
    assert battle.run() == Battle(field, 1).run()
    assert "level" not in esper.list_worlds()


@pytest.mark.parametrize(
    "look",
    [
        lambda battle: battle.tick() or battle,
        lambda battle: battle.advance() or battle,
        lambda battle: battle.spawn("orc", "red") and battle,
        lambda battle: battle.clone(),
        lambda battle: pickle.loads(pickle.dumps(battle)),
    ],
)
@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_deferred_delete_needs_no_other_change_to_be_seen(field, look, elsewhere):
    battle = Battle(field, 1)
    entity = battle.attach(2)
    battle.tick()
    esper.delete_entity(entity)
    esper.switch_world("default" if elsewhere else "host")
    status = look(battle).creature(2).status
    esper.switch_world("host")
    assert status == "removed"
    esper.process()
    assert not esper.get_component(Identity)


def test_a_processors_deferred_delete_counts_before_the_next_system(battle):
    class Banish(esper.Processor):
        def process(self, battle):
            esper.delete_entity(battle.entity(battle.acting[0]))

    with battle.world():
        esper.add_processor(Banish(), TurnProcessor.priority - 1)
    battle.tick()
    assert (battle.actions, [each.status for each in battle.creatures()].count("removed")) == (0, 1)


def test_the_event_bus_stays_the_hosts(battle):
    class Herald(esper.Processor):
        def process(self, battle):
            esper.dispatch_event("news", "processor")

    def listen(source):
        heard.append(source)

    heard = []
    battle.subscribe(lambda event: esper.dispatch_event("news", "subscriber"), events.Healed)
    with battle.world():
        esper.set_handler("news", listen)
        esper.add_processor(Herald())
        battle.heal(0, 1)
    battle.tick()
    battle.close()
    esper.dispatch_event("news", "host")
    assert heard == ["subscriber", "processor", "host"]


def test_a_handler_that_dies_in_the_battles_world_leaves_the_hosts_bus(battle):
    class Sprite:
        def draw(self):
            pass

    sprite = Sprite()
    esper.set_handler("frame", sprite.draw)
    with battle.world():
        del sprite
    assert esper.event_registry == {}


def test_another_world_of_the_hosts_keeps_its_own_bus(battle):
    def listen():
        heard.append(esper.current_world)

    heard = []
    esper.switch_world("level")
    battle.attach(0)
    esper.set_handler("news", listen)
    esper.switch_world("host")
    battle.tick()
    for world in ("level", "host"):
        esper.switch_world(world)
        esper.dispatch_event("news")
    esper.delete_world("level")
    assert heard == ["level"]


def test_an_intent_can_name_its_target(battle):
    foe = battle.spawn("guard", "blue", (1, 2), name="Bo")
    intent = esper.component_for_entity(battle.attach(0), Intent)
    intent.action = Action.attack("Bo")
    assert intent.action.target == foe.id


def test_an_entity_with_a_team_and_hit_points_becomes_a_creature(battle):
    battle.checkpoint()
    with battle.world():
        entity = esper.create_entity(hp := BodyPartHP(10), Position((3, 3)), Team("blue"), "sprite")
        esper.create_entity(BodyPartHP(30), Team("red", holds=True), Size("large"))
        scenery = esper.create_entity(BodyPartHP(5), Position((0, 0)))
    small, large = battle.creatures()[3:]
    assert (small.kind, small.team, small.cell, small.max_hp, small.ac) == ("creature", "blue", (3, 3), 10, 10)
    assert (large.team, large.size, large.hp, battle.entity(small), hp.creature) == ("red", "large", 30, entity, 3)
    assert battle.drain() == [events.Spawned(small.figure()), events.Spawned(large.figure())]
    assert pickle.loads(pickle.dumps(battle)).run() == battle.run()
    battle.undo()
    with battle.world():
        assert (esper.entity_exists(entity), esper.entity_exists(scenery)) == (False, True)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_processor_can_create_a_crowd(field, grid):
    class Summoner(esper.Processor):
        def process(self, battle):
            if len(battle.creatures()) < 80:
                for team in ("red", "blue") * 10:
                    esper.create_entity(BodyPartHP(3), Team(team))

    changes = {"map": {"width": 30, "height": 30}, "rules.grid": grid, "creatures.creature": {"hp": 9, "soak": 5}}
    battle = Battle(field.with_changes(changes), 1, record=True)
    with battle.world():
        esper.add_processor(Summoner(), TurnProcessor.priority - 1)
    battle.run()
    *_, (_, scene) = battle.replay().play()
    assert (len(scene.figures), scene.figures[-1].kind, scene) == (83, "creature_2", battle.scene())


@pytest.mark.parametrize(
    ("components", "words"),
    [
        (lambda: [Team("red")], "needs hit points"),
        (lambda: [Team("green"), BodyPartHP(1)], "no team"),
        (lambda: [Team("red"), BodyPartHP(0)], "hit points"),
        (lambda: [Team("red"), BodyPartHP(1), Position((1, 1))], "no room"),
        (lambda: [Team("red"), BodyPartHP(1), Position("here")], "a cell is"),
    ],
)
def test_an_entity_that_cannot_be_a_creature_is_reported_once(battle, field, components, words):
    with pytest.raises(AffrayError, match=words), battle.world():
        esper.create_entity(*components())
    assert battle.run() == Battle(field, 1).run()


def test_a_creature_adopts_a_place_and_a_team(battle):
    entity = battle.attach(2, esper.create_entity(Position((5, 5)), team := Team("red")))
    assert (battle.creature(2).cell, battle.creature(2).team) == ((5, 5), "red")
    team.name = "blue"
    esper.add_component(entity, Position((6, 5)))
    assert (battle.clone().creature(2).cell, battle.creature(2).team) == ((6, 5), "blue")


@pytest.mark.parametrize("kept", [False, True])
def test_processors_read_a_ticks_events_and_take_none(field, kept):
    class Scribe(esper.Processor):
        def process(self, battle):
            assert battle.tick_events == battle.tick_events
            seen.extend(battle.tick_events)

    seen, battle, plain = [], Battle(field, 1, events=kept), Battle(field, 1, events=True)
    with battle.world():
        esper.add_processor(Scribe())
    assert (battle.run(), seen) == (plain.run(), plain.drain())
    assert battle.drain() == seen if kept else (battle._feed, battle._engine.logged) == (None, 0)
    with pytest.raises(AffrayError, match="only a Processor"):
        _ = battle.tick_events


def test_an_early_processor_sees_the_tick_so_far(field):
    class Scribe(esper.Processor):
        def process(self, battle):
            seen.extend(type(event) for event in battle.tick_events)

    seen, battle = [], Battle(field, 1)
    with battle.world():
        esper.add_processor(Scribe(), TurnProcessor.priority - 1)
    battle.tick()
    assert seen == [events.RoundBegan, events.TurnBegan, events.Updated]
