import esper
import pytest

import affray
from affray import Action, AffrayError, Battle, events, systems
from affray.ecs import Conditions, Intent, Team


def with_processor(process, priority, replacing=None):
    battle = Battle(affray.load("duel"), 1, events=True)
    with battle.world():
        if replacing:
            esper.remove_processor(replacing)
        esper.add_processor(type("Mine", (esper.Processor,), {"process": staticmethod(process)})(), priority)
    return battle


def red_intents():
    return [intent for _, (intent, team) in esper.get_components(Intent, Team) if team.name == "red" and intent.acting]


@pytest.mark.parametrize("name", [name for name in affray.bundled_scenarios() if name != "army"])
def test_the_processors_play_as_the_compiled_loop_does(name):
    battle = Battle(affray.load(name), 2)
    with battle.world():
        assert all(esper.get_processor(getattr(systems, each)) for each in systems.__all__)
    assert battle.run() == Battle(affray.load(name), 2).run()


def test_a_processor_sees_and_overrides_the_ais_intent():
    seen = []

    def cower(battle):
        for intent in red_intents():
            seen.append(intent.action.verb)
            intent.action = Action.end_turn()

    battle = with_processor(cower, systems.TacticsProcessor.priority - 1)
    assert battle.run().winner == "blue"
    assert "attack" in seen
    assert all(each.reaction for each in battle.drain() if isinstance(each, events.Acted) and each.creature == 0)


def test_an_illegal_intent_is_reported_and_not_redirected():
    def blunder(battle):
        for intent in red_intents():
            intent.action = Action.attack(1, "rapier")

    battle = with_processor(blunder, systems.TacticsProcessor.priority + 1)
    while not (refusals := [event for event in battle.drain() if isinstance(event, events.Refused)]):
        battle.tick()
    assert refusals == [events.Refused(0, Action.attack(1, "rapier"), "too_far")]
    assert battle.describe(refusals[0]) == "Ysolde cannot attack Hrafn with rapier: too far."


def test_a_stock_processor_can_be_replaced():
    def first_blood(battle):
        if hurt := [each for each in battle.creatures() if each.hp < each.max_hp]:
            battle.end("red" if hurt[0].team == "blue" else "blue")

    result = with_processor(first_blood, systems.VictoryProcessor.priority, systems.VictoryProcessor).run()
    assert (result.reason, result.survivors) == ("host_decided", {"red": 1, "blue": 1})


def test_a_component_added_in_a_tick_tells_on_the_next_system():
    def paralyze(battle):
        for entity, _ in esper.get_component(Team):
            esper.add_component(entity, Conditions("paralyzed"))

    battle = with_processor(paralyze, systems.TurnProcessor.priority + 1)
    battle.tick()
    assert [event.action_points for event in battle.drain() if isinstance(event, events.TurnBegan)] == [0]


def test_a_processor_cannot_tick_its_battle_and_leaves_the_hosts_world_current():
    battle, outer = with_processor(lambda battle: battle.tick(), 0), esper.current_world
    with pytest.raises(AffrayError, match="middle of a tick"):
        battle.tick()
    assert esper.current_world == outer
