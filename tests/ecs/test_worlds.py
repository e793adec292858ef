import gc

import esper
import pytest

from affray import AffrayError, Battle, events
from affray.ecs import BodyPartHP, Identity, Position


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
