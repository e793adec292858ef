"""The AIs play cover, flanking, doors, fog, sleep, overwatch and hazards."""

import pickle

import pytest

import affray
from affray import events

both_ais = pytest.mark.parametrize("ai", ["brute", "tactical"])
both_grids = pytest.mark.parametrize("grid", ["square", "hex"])

RIFLE = {"weapons": ["rifle"], "hp": 200}
TURRET = RIFLE | {"speed": 0}
BEAST = {"body": "quadruped", "weapons": ["bite"], "strength": 10}
FIRE = [{"damage": 8, "damage_type": "fire"}]
MAZE = """
    A...#.....#.....#....
    ....+.....#.....+....
    ....#.....+.....#....
    ##+########.....###+#
    ....#.....###.###....
    ....#.....#.....#....
    ..........#.....#....
    ....#.....#.....##.##
    #######+#####+###....
    ....#.....#.....#....
    .b..+.....#.....+....
    ....#.....#.....#...."""


def against(scene, name):
    """The AC that each of its attack rolls met."""
    return [roll.against for roll in scene.of(events.AttackRolled, name)]


@both_grids
def test_tactical_takes_cover_from_a_shooter(stage, grid):
    drawing = "...o............ ...o............ A..o...........b ...o............ ...o............"
    scene = stage(drawing, "tactical", A=RIFLE | {"dexterity": 0}, b=TURRET, rules={"grid": grid}).play(3)
    assert against(scene, "b")[-1] == 12 and against(scene, "A")


@both_grids
def test_tactical_steps_round_an_enemys_cover(stage, grid):
    drawing = "......... ......... A.....op. ......... ........."
    scene = stage(drawing, "tactical", A=RIFLE | {"speed": 45, "proficiency": -3}, rules={"grid": grid}).play(2)
    assert against(scene, "A")[-1] == 10


@both_grids
@pytest.mark.parametrize("flanking", [True, False])
def test_tactical_flanks_if_the_rules_reward_it(stage, grid, flanking):
    drawing = "....... ....... .ABp... ....... ......."
    clumsy = {"strength": 0, "proficiency": 0}
    scene = stage(drawing, "tactical", A=clumsy, B=clumsy | {"speed": 0}, rules={"grid": grid, "flanking": flanking})
    scene.play(2)
    assert against(scene, "A")[-1] == (8 if flanking else 10)
    assert (scene["A"].cell == (4, 2)) == flanking


@both_grids
@pytest.mark.parametrize("fighter", [{}, RIFLE], ids=["sword", "rifle"])
def test_tactical_steps_out_of_a_hazard_and_fights_on(stage, grid, fighter):
    hazards = {"fire": {"cells": [[2, 2]], "effects": FIRE}}
    scene = stage("..... ..... ..Ap. ..... .....", "tactical", A=fighter, hazards=hazards, rules={"grid": grid}).play(4)
    assert len(scene.of(events.HazardMet, "A")) == 1 and scene.hurt("p")


@both_ais
@both_grids
@pytest.mark.parametrize("size", ["medium", "large"])
def test_it_walks_round_a_hazard(stage, ai, grid, size):
    drawing = " ".join(["." * 14] * 3 + ["A............p"] + ["." * 14] * 4)
    hazards = {"fire": {"cells": [[x, y] for x in (5, 6) for y in range(2, 6)], "effects": FIRE}}
    scene = stage(drawing, ai, A={"size": size}, hazards=hazards, rules={"grid": grid}).play(4)
    assert scene.hurt("p") and not scene.hurt("A")


@both_ais
def test_it_walks_through_one_if_there_is_no_other_way(stage, ai):
    scene = stage("A........p", ai, hazards={"fire": {"cells": [[4, 0]], "effects": FIRE}}).play()
    assert scene.hurt("p") and len(scene.of(events.HazardMet, "A")) == 1


@both_ais
@both_grids
@pytest.mark.parametrize(
    ("fighter", "opens"), [({}, True), (RIFLE, True), (BEAST, False)], ids=["sword", "rifle", "beast"]
)
def test_one_with_a_hand_opens_doors_and_the_others_break_them(stage, ai, grid, fighter, opens):
    scene = stage("A..#...#... ...+...#... ...#...+... ...#...#..p", ai, A=fighter, rules={"grid": grid}).play()
    doors = [each for each in scene.battle.creatures() if each.kind == "door"]
    assert scene.hurt("p")
    assert {(door.is_open, door.hp) for door in doors} == {(True, 25) if opens else (False, 0)}


@both_ais
@both_grids
@pytest.mark.parametrize(
    ("seeker", "quarry"),
    [({}, {}), ({}, {"speed": 0}), ({"sight": 15}, {"speed": 0}), (BEAST, BEAST), (RIFLE, {"sight": 10})],
    ids=["both seek", "one waits", "in the dark", "beasts", "a rifle"],
)
def test_it_searches_a_maze_in_fog_and_there_is_no_draw(staged, ai, grid, seeker, quarry):
    scenario = staged(MAZE, ai, foe=ai, A=seeker, b=quarry, rules={"grid": grid, "fog": True, "max_rounds": 150})
    assert affray.simulate(scenario, 20, seed=1, workers=1).draws == 0


@both_ais
@both_grids
def test_it_finds_an_unseen_enemy(staged, ai, grid):
    drawing = "A....... ........ ...#.... ...#..b. ........"
    ghost, rules = {"speed": 0, "conditions": ["veiled"]}, {"grid": grid, "max_rounds": 100}
    scenario = staged(drawing, ai, b=ghost, conditions={"veiled": {"unseen": True}}, rules=rules)
    assert affray.simulate(scenario, 20, seed=1, workers=1).draws == 0


@both_ais
def test_it_goes_to_where_it_last_saw_an_enemy(stage, ai):
    scene = stage("." * 20 + "A..p" + "." * 16, ai, A={"sight": 15}, rules={"fog": True})
    scene.battle.place("p", (26, 0))
    assert scene.play(2).hurt("p")


@both_ais
@both_grids
def test_it_fires_overwatch(stage, ai, grid):
    sentry = TURRET | {"techniques": ["overwatch"]}
    scene = stage("A..................b", ai, A=sentry, b={"hp": 200}, rules={"grid": grid}).play(1)
    assert [action.technique for action in scene.reactions("A")] == ["overwatch"]


@both_ais
@both_grids
def test_a_sleeper_does_nothing_until_it_wakes_and_then_advances(stage, ai, grid):
    scene = stage(
        "A....#...p .....#.... .....#.... ..........", ai, red={"stance": "asleep"}, rules={"grid": grid}
    ).play(3)
    assert scene["A"].asleep and not [action for action in scene.actions("A") if action.verb != "end_turn"]
    scene.battle.damage("A", 1)
    assert scene.play(7).hurt("p")


@both_ais
def test_two_sleeping_sides_are_a_stalemate(stage, ai):
    asleep = {"stance": "asleep"}
    scene = stage("A.#.b", ai, foe=ai, red=asleep, blue=asleep, rules={"max_rounds": 100}).play()
    assert scene.battle.result.reason == "stalemate"


@both_ais
def test_a_search_goes_on_alike_from_a_save(stage, ai):
    battle = stage(MAZE, ai, foe=ai, rules={"fog": True, "max_rounds": 150}).play(2).battle
    assert pickle.loads(pickle.dumps(battle)).run() == battle.run()
