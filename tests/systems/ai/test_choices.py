"""What each AI does, in scenes where the right choice is plain."""

import pytest

import affray
from affray import Action, events

both_ais = pytest.mark.parametrize("ai", ["brute", "tactical"])

CRIPPLING = {
    "conditions": {"hexed": {"ends": "never", "action_points": -2, "advantage_against": 1}},
    "techniques": {"hex": {"requires": {"attack": "melee"}, "effects": [{"condition": "hexed"}]}},
}
OGRE = {"hp": 300, "ac": 10, "strength": 8}


def techniques(actions):
    return {action.technique for action in actions} - {None}


@both_ais
def test_it_stands_up(ai, stage):
    scene = stage("A...p", ai)
    scene.battle.apply_condition("A", "prone")
    assert scene.play(1).actions("A", "stand") and scene.of(events.AttackRolled, "A")


@both_ais
def test_it_reloads(ai, stage):
    scene = stage("A~~~~p", ai, A={"weapons": ["crossbow"]}).play(3)
    assert scene.actions("A", "reload") and len(scene.actions("A", "attack")) >= 4


@both_ais
def test_it_backs_off_to_use_a_fling_weapon(ai, stage):
    scene = stage("....Ap", ai, A={"weapons": ["longbow"], "strength": 0}).play(1)
    assert {roll.weapon for roll in scene.of(events.AttackRolled, "A")} == {"longbow"}


@both_ais
def test_it_strikes_at_an_enemy_that_leaves(ai, stage):
    scene = stage("Ab......", ai, foe="human")
    scene.battle.advance()
    scene.battle.act("b", Action.move((6, 0)))
    scene.battle.set_ai("blue", "brute")
    assert [action.target for action in scene.play(1).reactions("A")] == [scene["b"].id]


@both_ais
def test_it_holds_its_ground_and_fights_what_comes(ai, stage):
    scene = stage("A.........b.......p", ai, red={"stance": "hold"}, A={"hp": 500}).play()
    assert scene["A"].cell == (0, 0) and scene.hurt("b")


def test_the_brute_uses_no_technique_and_calls_no_shot(stage):
    scene = stage("A..b", "brute", A={"techniques": ["hex"], "hp": 300}, b=OGRE, rules={"wounds": True}, **CRIPPLING)
    attacks = scene.play().actions("A", "attack")
    assert attacks and not any(action.technique or action.part or action.push for action in attacks)


def test_the_random_ai_tries_many_things_and_none_is_refused(stage):
    scene = stage("..A.b..", "random", A={"hp": 5000, "weapons": ["longsword", "crossbow"]}, rules={"max_rounds": 60})
    scene.battle.set_ai("blue", "random")
    assert len({action.verb for action in scene.play().actions("A")}) >= 5 and not scene.of(events.Refused, "A")


@pytest.mark.parametrize(("better", "worse"), [("tactical", "brute"), ("brute", "random")])
def test_the_better_ai_wins_with_the_same_troops(better, worse, staged):
    troops = {"A": {"techniques": ["lacerate"]}, "B": {"weapons": ["longbow", "dagger"], "hp": 30}}
    troops |= {letter.lower(): entry for letter, entry in troops.items()}
    drawing = "B.A......a.b ..A......a.. B.A......a.b"
    scenario = staged(drawing, better, foe=worse, rules={"max_rounds": 50, "wounds": True}, **troops)
    assert affray.simulate(scenario, 300, seed=1, workers=1).teams["red"].interval[0] > 0.5


class TestTheTacticalAi:
    def test_focuses_fire(self, stage):
        archer = {"weapons": ["longbow"], "proficiency": 12}
        scene = stage("A~~~~~x B~~~~~y C~~~~~z", "tactical", A=archer, B=archer, C=archer)
        scene.battle.damage("y", 20)
        scene.play(1)
        assert {scene.actions(name, "attack")[0].target for name in "ABC"} == {scene["y"].id}

    def test_uses_a_users_technique_and_pushes_for_it(self, stage):
        scene = stage("A.b", "tactical", A={"techniques": ["hex"], "hp": 200}, b=OGRE, **CRIPPLING).play(3)
        hexes = [action for action in scene.actions("A", "attack") if action.technique == "hex"]
        assert any(action.push for action in hexes)
        assert [condition.name for condition in scene["b"].conditions] == ["hexed"]

    def test_does_not_pay_for_a_condition_that_is_already_there(self, stage):
        hexed = OGRE | {"conditions": ["hexed"]}
        scene = stage("A.b", "tactical", A={"techniques": ["hex"], "hp": 200}, b=hexed, **CRIPPLING).play(3)
        assert scene.actions("A", "attack") and not techniques(scene.actions("A"))

    def test_calls_shots(self, stage):
        scene = stage("A.b", "tactical", A={"hp": 300}, b=OGRE | {"hp": 120}, rules={"wounds": True}).play(3)
        assert any(action.part for action in scene.actions("A", "attack"))

    def test_aims_an_area_to_spare_friends(self, stage):
        drawing = """
            ...........Fq..
            ...........Fq..
            ...............
            A..............
            ...............
            ............p..
            ............p.."""
        bomb = {"bomb": {"extends": "grenade", "to_hit": 30, "area": {"size": 5}}}
        scene = stage(drawing, "tactical", A={"weapons": ["bomb"], "speed": 0}, weapons=bomb).play(1)
        assert scene.of(events.AreaCovered, "A") and not scene.hurt("F") and not scene.hurt("F1")

    def test_holds_a_flame_that_would_burn_more_friends_than_enemies(self, stage):
        frail = {"hp": 20, "weapons": ["longsword"], "speed": 0}
        scene = stage("ABBB.p", "tactical", A={"weapons": ["flamethrower"], "speed": 0}, B=frail).play(2)
        assert not scene.of(events.AreaCovered, "A")

    def test_sheds_a_condition(self, stage):
        burn = {"scalded": {"damage": "4d6", "damage_type": "fire"}}
        scene = stage("A.b", "tactical", A={"hp": 100}, b={"hp": 200}, conditions=burn)
        scene.battle.apply_condition("A", "scalded")
        assert scene.play(1).actions("A", "shake_off") == [Action.shake_off("scalded")]

    def test_braces(self, stage):
        pikeman = {"weapons": ["pike"], "techniques": ["brace"], "speed": 0}
        assert techniques(stage("A......b", "tactical", A=pikeman).play(1).reactions("A")) == {"brace"}

    def test_follows_a_miss_with_tenacity(self, stage):
        scene = stage("Ap", "tactical", A={"weapons": ["greataxe"], "techniques": ["tenacity"]}, p={"ac": 22}).play(3)
        assert techniques(scene.reactions("A")) == {"tenacity"}

    def test_heals_a_friend_who_needs_it_and_no_other(self, stage):
        priest = {"abilities": ["heal"], "weapons": ["club"], "strength": 0}
        scene = stage("A.BC~~~~z", "tactical", A=priest, B={"weapons": ["longbow"]}, z={"weapons": ["sling"]})
        scene.battle.damage("B", 35)
        scene.play(1)
        assert scene.of(events.Healed, "B") and not scene.of(events.Healed, "C")

    @pytest.mark.parametrize(
        ("drawing", "weapons"), [("A~~~~p", ["greatsword", "longbow"]), ("Ap", ["longbow", "greatsword"])]
    )
    def test_swaps_to_the_weapon_that_will_serve(self, drawing, weapons, stage):
        scene = stage(drawing, "tactical", A={"weapons": weapons}).play(2)
        assert {roll.weapon for roll in scene.of(events.AttackRolled, "A")} == {weapons[1]}

    def test_swaps_from_a_weapon_that_the_enemy_ignores(self, stage):
        scene = stage("Ap", "tactical", A={"weapons": ["greatsword", "maul"]}, p={"immune": ["slashing"]})
        assert scene.play(2).hurt("p")

    def test_breaks_a_door_in_its_way(self, stage):
        assert stage("...#... A..+..p ...#...", "tactical").play().hurt("p")

    def test_leaves_a_door_that_it_can_walk_round(self, stage):
        scene = stage("...#... A..+..p ...#... .......", "tactical").play(2)
        assert {action.target for action in scene.actions("A", "attack")} == {scene["p"].id}

    def test_makes_for_its_zone(self, stage):
        scene = stage(
            "p..A.....#...... .........#...... ................", "tactical", red={"goal": {"reach": [15, 0, 1, 1]}}
        )
        assert scene.play(3).battle.result.reason == "reached"

    def test_goes_for_its_quarry_past_a_nearer_enemy(self, stage):
        scene = stage("pA......... ..........q", "tactical", red={"goal": {"defeat": "q"}}, q={"hp": 30}).play(4)
        assert scene.battle.result.reason == "quarry_defeated" and not scene.hurt("p")

    def test_does_not_march_to_a_fight_that_it_need_only_outlive(self, stage):
        killer = OGRE | {"speed": 10, "strength": 40, "proficiency": 20}
        scene = stage("A" + "." * 64 + "b", "tactical", red={"goal": {"survive": 4}}, b=killer).play()
        assert scene.battle.result.reason == "survived"

    def test_goes_for_the_runner_who_would_win_for_the_enemy(self, stage):
        goal = {"goal": {"reach": [0, 0, 1, 1], "unit": "c"}}
        slow = {"speed": 5, "action_points": 1}
        scene = stage("....A~~~~~b ..........c", "tactical", blue=goal, A={"weapons": ["longbow"]}, b=slow, c=slow)
        assert scene.play(1).actions("A", "attack")[0].target == scene["c"].id


def test_it_shuns_a_fight_that_it_need_only_outlive(stage):
    killer = {"hp": 300, "ac": 10, "speed": 10, "strength": 40, "proficiency": 20}
    scene = stage("." * 30 + "A..........b", "tactical", red={"goal": {"survive": 4}}, b=killer).play()
    assert scene.battle.result.reason == "survived"


def test_keeps_its_range(stage):
    slow = {"speed": 10, "action_points": 1, "hp": 80, "ac": 10, "strength": 8}
    scene = stage("." * 70 + "A......b", "tactical", A={"weapons": ["longbow"], "strength": 0}, b=slow).play()
    assert scene.battle.result.winner == "red" and not scene.of(events.AttackRolled, "b")


@pytest.mark.parametrize("ai", ["brute", "tactical"])
def test_a_multiattack_whose_weapons_share_no_distance_is_still_used(stage, ai):
    both = {"weapons": ["bite", "longbow"], "multiattack": ["bite", "longbow"]}
    scene = stage("A......p", ai, A=both, p={"hp": 30}).play()
    assert scene.battle.result.winner == "red"
