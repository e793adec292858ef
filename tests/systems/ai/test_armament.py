"""Getting a weapon to bear on an enemy: lines of fire, spare weapons, and friends in the way."""

import pytest

from affray import events

both_ais = pytest.mark.parametrize("ai", ["brute", "tactical"])
both_grids = pytest.mark.parametrize("grid", ["square", "hex"])
few_or_many = pytest.mark.parametrize("onlookers", [0, 36])

RANGER = {"weapons": ["longsword", "longbow"]}


def watched(drawing, onlookers):
    """With that many idle friends behind a wall, which make the battle a crowd."""
    rows = drawing.split()
    width = len(rows[0])
    seats = ("F" * onlookers).ljust(-(-onlookers // width) * width, ".")
    return " ".join([*rows, "#" * width, *(seats[at : at + width] for at in range(0, len(seats), width))])


@both_ais
@both_grids
@few_or_many
@pytest.mark.parametrize("weapons", [["longbow"], RANGER["weapons"]])
def test_a_shooter_walks_to_a_line_of_fire_across_a_river(stage, ai, grid, onlookers, weapons):
    river = "......~~.... ......~~.... ..####~~.... .....#~~.... ....A#~~..p. .....#~~...."
    assert stage(watched(river, onlookers), ai, A={"weapons": weapons}, rules={"grid": grid}).play(4).hurt("p")


@both_ais
@few_or_many
def test_it_draws_its_bow_when_it_cannot_close(stage, ai, onlookers):
    assert stage(watched("A...~~~...p", onlookers), ai, A=RANGER).play(3).hurt("p")


@both_ais
def test_it_shoots_the_enemy_that_it_can_and_not_the_nearest(stage, ai):
    assert stage("###..~~.. #q#..~~.. ###.#~~.. ..A.#~~.p", ai, A={"weapons": ["longbow"]}).play(4).hurt("p")


@both_ais
def test_a_shooter_breaks_a_door_with_the_blade_that_it_carries(stage, ai):
    scene = stage("..#.... A.+...p ..#....", ai, A={"weapons": ["longbow", "greatsword"]}).play(10)
    assert scene.hurt("p")


def test_the_brute_keeps_a_gun_that_it_cannot_reload_in_this_turn(stage):
    gun = {"kind": "shoot", "damage": 1, "range": 100, "capacity": 2, "reload": 2}
    scene = stage("A.......p", "brute", A={"weapons": ["gun", "dagger"]}, weapons={"gun": gun}).play(4)
    assert not scene.actions("A", "draw") and not scene.of(events.Moved, "A")
    assert len(scene.actions("A", "reload")) >= 2


def test_the_brute_goes_back_to_an_earlier_weapon_that_has_a_target(stage):
    scene = stage("A..~~....p", "brute", A=RANGER).play(2)
    scene.battle.place("p", (scene["A"].cell[0] - 1, 0))
    assert [action.weapon for action in scene.play(3).actions("A", "draw")] == ["longbow", "longsword"]


@both_grids
@pytest.mark.parametrize("weapon", ["grenade", "acid_flask", "flamethrower"])
def test_the_brute_aims_no_area_at_a_friend(stage, grid, weapon):
    scene = stage("....F. A..Fp. ....F.", "brute", A={"weapons": [weapon, "club"]}, rules={"grid": grid}).play(4)
    covered = {cell for event in scene.of(events.AreaCovered, "A") for cell in event.cells}
    assert covered.isdisjoint(friend.cell for friend in scene.battle.creatures("red")) and scene.hurt("p")


def test_the_brute_throws_at_the_enemy_that_stands_alone(stage):
    scene = stage("p.F....A.........q", "brute", A={"weapons": ["grenade", "club"]}).play(1)
    assert scene.actions("A", "attack")[0].target == scene["q"].id


def test_a_free_ability_does_not_cost_a_turn(stage):
    scene = stage(
        "A....p", "tactical", A={"abilities": ["mend"], "hp": 900}, abilities={"mend": {"cost": 0, "heal": 9}}
    )
    scene.battle.damage("A", 500)
    assert len(scene.play(2).actions("A", "attack")) == 6 <= len(scene.actions("A", "use"))


@pytest.mark.parametrize("condition", ["paralyzed", "immobilized"])
def test_waiting_out_a_condition_is_no_stalemate(stage, condition):
    scene = stage("A....p", "brute", p={"hp": 1}, rules={"max_rounds": 60})
    scene.battle.apply_condition("A", condition, rounds=25)
    assert scene.battle.run().winner == "red"


def test_a_boon_that_is_renewed_for_ever_does_not_put_off_a_stalemate(stage):
    pray = {"pray": {"effects": [{"condition": "blessed", "rounds": 2}]}}
    scene = stage("A#p", "tactical", A={"abilities": ["pray"]}, abilities=pray, rules={"max_rounds": 60})
    assert scene.battle.run().reason == "stalemate"
