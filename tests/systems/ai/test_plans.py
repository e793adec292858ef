"""`tactical` weighs where its turn ends, and what the enemy can do about it."""

import pytest

import affray
from affray import Action, Battle, Scenario, events

ARCHER = {"weapons": ["longbow"], "strength": 0}
BRACED = {"weapons": ["pike"], "techniques": ["brace"], "ranks": {"melee_weapons": 6}, "speed": 0, "strength": 6}


def dashes(scene, name):
    return len(scene.actions(name, "dash"))


def test_it_does_not_dash_twice_for_one_blow_and_hand_the_enemy_three(stage):
    scene = stage("A" + "." * 17 + "b", "tactical", blue={"stance": "hold"}, b={"strength": 6}).play(1)
    assert dashes(scene, "A") < 2 or not scene.actions("A", "attack")


def test_it_does_not_dash_twice_for_one_shot(stage):
    sling = {"weapons": ["sling"], "strength": 0}
    scene = stage("A" + "." * 25 + "b", "tactical", blue={"stance": "hold"}, A=sling).play(1)
    assert dashes(scene, "A") == 0 and len(scene.actions("A", "attack")) == 3


def test_it_dashes_across_open_ground_at_a_shooter(stage):
    scene = stage("A" + "." * 70 + "b", "tactical", blue={"stance": "hold"}, A={"hp": 500}, b=ARCHER).play(2)
    assert dashes(scene, "A") == 6


def test_it_goes_for_the_enemy_that_it_can_reach_without_a_reaction(stage):
    scene = stage("c.....A.....b", "tactical", b=BRACED, c=BRACED | {"techniques": []}).play(1)
    assert {action.target for action in scene.actions("A", "attack")} == {scene["c"].id}


def test_it_shoots_the_enemy_that_is_not_in_a_melee(stage):
    rows = "A.......Bb\n..........\n..........\n..........\n.........c"
    scene = stage(rows, "tactical", red={"stance": "hold"}, blue={"stance": "hold"}, A=ARCHER, B={"hp": 500}).play(1)
    assert {action.target for action in scene.actions("A", "attack")} == {scene["c"].id}


def test_it_punches_the_enemy_that_cannot_answer_a_punch(stage):
    foe = {"hp": 500, "strength": 6}
    scene = stage("bAc", "tactical", A={"weapons": [], "hp": 500}, b=foe, c=foe | {"reaction_points": 0}).play(1)
    assert {action.target for action in scene.actions("A", "attack")} == {scene["c"].id}


def test_it_throws_a_flask_at_the_ground_among_enemies_too_nimble_to_hit(stage):
    nimble = {"ac": 40, "hp": 20}
    scene = stage("...b.b\nA.....\n...b.b", "tactical", foe="human", A={"weapons": ["fire_flask"]}, b=nimble)
    play_to_turn_of(scene.battle, "red")
    action = scene.battle.suggest("A")
    assert (action.verb, action.target) == ("attack", None) and action.cell is not None


def play_to_turn_of(battle, team):
    """With everybody else doing nothing."""
    for each in battle.teams:
        battle.set_ai(each.name, "human")
    while battle.creature((turn := battle.advance()).creatures[0]).team != team:
        battle.act(turn.creatures[0], Action.end_turn())


def test_a_champion_climbs_the_dragon():
    scenario, climbs = affray.load("dragon"), 0
    for number in range(10):
        battle = Battle(scenario, 1, battle=number, events=True)
        battle.run()
        climbs += any(isinstance(each, events.Acted) and each.action.ability == "climb" for each in battle.drain())
    assert climbs >= 5


def test_the_one_to_be_escorted_does_not_run_ahead_of_its_escort(stage):
    rows = "\n".join([".A" + "." * 48 + "b.......", "B" + "." * 49 + "c.......", "C" + "." * 57])
    red = {"goal": {"reach": [57, 0, 1, 3], "unit": "A"}}
    scene = stage(rows, "tactical", red=red, A={"hp": 20}, B={"hp": 200}, C={"hp": 200}).play()
    enemies = {each.id for each in scene.battle.creatures("blue")}
    blows = [each for each in scene.events if isinstance(each, events.AttackRolled) and each.creature in enemies]
    assert blows[0].target != scene["A"].id and scene.battle.result.winner == "red"


def mirror(units, width=22, grid="square"):
    teams = {name: {"units": units, "deploy": [x, 2, 3, 8]} for name, x in (("red", 0), ("blue", width - 3))}
    return Scenario.from_dict({"rules": {"grid": grid}, "map": {"width": width, "height": 12}, "teams": teams})


ROSTERS = [{"pikeman": 4}, {"orc": 4}, {"knight": 1, "archer": 2}, {"ogre": 1, "goblin": 3}, {"wolf": 3, "mage": 1}]


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("units", ROSTERS, ids="-".join)
def test_two_careful_sides_still_fight(units, grid):
    assert affray.simulate(mirror(units, grid=grid), 300, seed=1).draw_rate < 0.01


@pytest.mark.parametrize("units", ROSTERS[:3], ids="-".join)
def test_defending_until_it_comes_does_not_beat_it(units):
    scenario, wins, battles = mirror(units), 0, 120
    for number in range(battles):
        side = ("red", "blue")[number % 2]
        battle = Battle(scenario, 1, battle=number, humans=side)
        while turn := battle.advance():
            me = battle.creature(turn.creatures[0])
            action = battle.suggest(me) or Action.end_turn()
            is_early = battle.round < 4 and all(each.hp == each.max_hp for each in battle.creatures(side))
            if is_early and action.verb in ("approach", "move", "dash"):
                action = Action.end_turn() if me.defending or not me.action_points else Action.defend()
            battle.act(me, action)
        wins += battle.result.winner == side
    assert wins < 0.62 * battles
