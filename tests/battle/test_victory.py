"""When a battle is decided, with a host that takes part."""

import esper
import pytest

from affray import Action, Battle, Question, Turn, events
from affray._battle.scripting import rolling, scripted_start
from affray.ecs import BodyPartHP
from affray.systems import VictoryProcessor


@pytest.fixture(scope="module")
def pit(yard):
    """Mira, who cannot lose, and one slime."""
    changes = {"creatures.slime": {"hp": 1, "action_points": 0}, "teams.blue.units": {"slime": [[2, 1]]}}
    return yard.with_changes(changes | {"creatures.hero.weapons": ["blade"]})


def by_ticks(battle):
    while not battle.is_over:
        battle.tick()


def by_acts(battle):
    battle.set_ai("red", "human")
    while turn := battle.advance():
        battle.act(turn.creatures[0], battle.suggest(turn.creatures[0]))


def from_its_world(battle):
    with battle.world():
        battle.run()


@pytest.fixture(params=[by_ticks, by_acts, Battle.advance, Battle.run, from_its_world])
def finish(request):
    return request.param


@pytest.fixture(params=["closed", "open"])
def fight(request, pit):
    """With its world closed or open. It is recorded, and its replay must end as it did."""
    with Battle(pit, 1, record=True) as battle:
        if request.param == "open":
            battle.entity(0)
        yield battle
        seen = list(battle.replay().play())
        assert seen[-1][1] == battle.scene()
        assert [event for event, _ in seen if isinstance(event, events.BattleEnded)] == [seen[-1][0]]


def test_a_last_slime_can_split(fight, finish):
    fight.subscribe(lambda event: event.creature < 3 and fight.spawn("slime", "blue", event.cell), events.Fell)
    finish(fight)
    assert [each.status for each in fight.creatures("blue")] == ["dead"] * 3
    assert fight.result.winner == "red"


def test_the_last_to_fall_can_be_raised(fight, finish):
    falls = []
    fight.subscribe(lambda event: falls.append(event) or (len(falls) < 3 and fight.heal(1, 1)), events.Fell)
    finish(fight)
    assert (len(falls), fight.result.winner) == (3, "red")


def test_the_dead_do_not_win(fight, finish):
    fight.subscribe(lambda event: event.creature == 1 and fight.damage("Mira", 999), events.Fell)
    finish(fight)
    assert (fight.result.winner, fight.result.survivors) == (None, {"red": 0, "blue": 0})


def test_a_handler_that_writes_to_a_component_counts_and_is_heard(fight, finish):
    def explode(event):
        falls.append((event.creature, fight.is_over))
        hp.total = 0

    falls, entity = [], fight.attach("Mira")
    hp = esper.component_for_entity(entity, BodyPartHP)
    fight.subscribe(explode, events.Fell)
    finish(fight)
    esper.delete_entity(entity, immediate=True), fight.detach()
    assert (falls, fight.result.winner) == ([(1, False), (0, False)], None)


def test_a_handler_can_fell_the_last_enemy(fight, finish):
    fight.subscribe(lambda event: event.creature == 0 and fight.damage(1, 1), events.TurnBegan)
    fight.set_ai("red", "human")
    finish(fight)
    assert (fight.result.winner, fight.actions) == ("red", 0)


def test_a_handler_that_acts_is_judged_after_the_others_hear(fight):
    def strike(event):
        with rolling(fight, 19, 8):
            fight.act(0, Action.attack(1))

    fight.set_ai("red", "human")
    fight.advance()
    fight.subscribe(strike, events.Healed)
    fight.subscribe(lambda event: event.creature == 1 and fight.damage("Mira", 999), events.Fell)
    fight.heal("Mira", 1)
    assert (fight.is_over, fight.result.winner) == (True, None)


def test_subscribers_that_only_listen_change_nothing(bundled):
    battle = Battle(bundled, 4)
    battle.subscribe(lambda event: None, events.Fell)
    assert battle.run() == Battle(bundled, 4).run()


@pytest.mark.parametrize("watched", ["not", "events", "world"])
@pytest.mark.parametrize("go_on", [Battle.advance, Battle.run, Battle.tick])
@pytest.mark.parametrize("fell", [lambda battle: battle.damage(1, 1), lambda battle: battle.remove(1)])
@pytest.mark.parametrize("ai", ["human", "brute"])
def test_nobody_acts_after_the_host_fells_the_last_enemy(pit, watched, go_on, fell, ai):
    battle = scripted_start(pit, [20, 1], humans="red", events=watched == "events")
    if watched == "world":
        battle.entity(0)
    battle.advance()
    battle.set_ai("red", ai)
    fell(battle)
    go_on(battle)
    assert (battle.result.winner, battle.actions, battle.round, battle.decision) == ("red", 0, 1, None)


def test_the_host_can_replace_the_last_enemy(pit):
    battle = scripted_start(pit, [20, 1], humans="red")
    battle.advance()
    battle.remove(1)
    battle.spawn("slime", "blue")
    assert battle.advance() == Turn("red", (0,))


def test_the_host_can_meet_a_goal(yard):
    battle = scripted_start(yard.with_changes({"teams.red.goal": {"reach": [9, 5, 1, 1]}}), [20, 10, 5], humans="red")
    battle.advance()
    battle.place("Mira", (9, 5))
    assert (battle.advance(), battle.result.winner) == (None, "red")


def test_felling_the_last_enemy_ends_its_question(yard):
    alone = yard.with_changes({"teams.blue.units.thug": [[2, 1]]})
    battle = scripted_start(alone, [20, 1], humans=["red", "blue"], ask_reactions=True)
    battle.advance()
    battle.act(0, Action.move((0, 4)))
    assert isinstance(battle.advance(), Question)
    battle.damage(1, 99)
    assert (battle.advance(), battle.result.winner) == (None, "red")


def test_the_hosts_processors_have_their_say_first(pit):
    class Waves(esper.Processor):
        def process(self, battle):
            if not battle.creatures("blue", active=True):
                battle.spawn("slime", "blue")

    battle = scripted_start(pit, [20, 1], humans="red")
    battle.advance()
    with battle.world():
        esper.add_processor(Waves(), VictoryProcessor.priority + 1)
    battle.remove(1)
    assert battle.advance() == Turn("red", (0,))
    with battle.world():
        esper.remove_processor(Waves)
        esper.remove_processor(VictoryProcessor)
    battle.remove(2)
    battle.act(0, Action.end_turn())
    assert (battle.advance(), battle.round) == (Turn("red", (0,)), 2)


def test_a_handler_can_close_the_battle_at_the_last_blow(pit):
    battle = Battle(pit, 1)
    worlds = esper.list_worlds()
    battle.entity(0)
    battle.subscribe(lambda event: battle.close(), events.Fell)
    assert battle.run().winner == "red"
    assert set(esper.list_worlds()) <= set(worlds)
