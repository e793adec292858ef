import zlib

import numpy as np
import pytest

import affray
from affray import rl

SMALL = [name for name in affray.bundled_scenarios() if name != "army"]


def seen(env, step, lane=0):
    return dict(zip(env.encoding.features, step.observations[lane].tolist(), strict=True))


def offered(env, step, lane=0):
    return {env.encoding.actions[number] for number in np.flatnonzero(step.masks[lane])}


def test_version_1_keeps_its_shared_numbers():
    encoding = rl.Encoding()
    fingerprint = zlib.crc32("\n".join(encoding.actions + encoding.features).encode())
    assert (encoding.VERSION, len(encoding.actions), len(encoding.features), fingerprint) == (1, 33, 200, 2367235692)


@pytest.mark.parametrize("name", SMALL)
def test_every_scenario_begins_with_the_shared_names(name):
    shared, own = rl.Encoding(), rl.Encoding(affray.load(name))
    assert own.actions[: len(shared.actions)] == shared.actions
    assert own.features[: len(shared.features)] == shared.features
    assert len(set(own.actions)) == len(own.actions) > len(shared.actions)


def test_counts_numbers_and_the_order_of_teams_move_no_number():
    data = affray.load("ford", overrides=["teams.raiders.units.goblin=1", "creatures.sergeant.hp=9"]).to_dict()
    data["teams"] = dict(reversed(data["teams"].items()))
    assert rl.Encoding(affray.Scenario.from_dict(data)) == rl.Encoding(affray.load("ford")) != rl.Encoding()


def test_an_observation_holds_what_the_manual_says(scenario_of):
    goal = {"goal": {"reach": [8, 3, 1, 1], "survive": 5}}
    blue = [{"at": [4, 3], "current_hp": 6, "conditions": ["prone"]}, [7, 5]]
    scenario = scenario_of([[1, 3]], blue, teams={"red": goal}, rules={"initiative": "side"})
    env = rl.BatchEnv(scenario, 16, seed=1)
    step = env.reset()
    lanes = np.flatnonzero(step.teams == 0)
    expected = {
        "ap": 3 / 6,
        "movement": 30 / 60,
        "time": 1 / 100,
        "time_to_survive": 5 / 10,
        "zone": 1,
        "zone_ahead": 7 / 13,
        "zone_right": 0,
        "enemy_health": 18 / 24,
        "enemy_count": 2 / 6,
        "ground.back": 1,
        "self.hp": 12 / 42,
        "self.ac": 10 / 25,
        "enemy0.ahead": 3 / 9,
        "enemy0.health": 0.5,
        "enemy0.prone": 1,
        "enemy1.distance": 6 / 12,
        "enemy1.in_line": 1,
        "enemy2.present": 0,
        "ally0.present": 0,
        "has.prone": 0,
        "is.fighter": 1,
    }
    assert {name: seen(env, step, lanes[0])[name] for name in expected} == pytest.approx(expected)
    assert {seen(env, step, lane)["enemy1.right"] for lane in lanes} == {-2 / 8, 2 / 8}
    theirs = seen(env, step, np.flatnonzero(step.teams == 1)[0])
    assert (theirs["zone"], theirs["has.prone"], theirs["ally0.present"]) == (-1, 1, 1)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_move_goes_the_way_that_the_observation_says(scenario_of, grid):
    scenario = scenario_of([[2, 4]], [[12, 4]], rules={"grid": grid}, map={"width": 15, "height": 9})
    for bearing, feature, sign in [
        ("ahead", "ahead", -1),
        ("back", "ahead", 1),
        ("ahead_right", "right", -1),
        ("back_left", "right", 1),
    ]:
        env = rl.BatchEnv(scenario, 8, seed=2)
        before = env.reset()
        after = env.step([env.encoding.actions.index(f"move {bearing}")] * 8)
        column = env.encoding.features.index(f"enemy0.{feature}")
        assert (np.sign(after.observations[:, column] - before.observations[:, column]) == sign).all()
        assert ("move right" in offered(env, before)) == (grid == "square")


@pytest.mark.parametrize("name", SMALL)
def test_the_mask_is_what_the_battle_accepts(name, uniform):
    env, rng = rl.BatchEnv(affray.load(name), 2, seed=3), np.random.default_rng(3)
    step = env.reset()
    for count in range(240):
        assert np.abs(step.observations).max() <= 1
        assert step.masks[:, 0].all()
        if count % 20 == 0:
            battle, creature = env.battle(0), int(step.creatures[0])
            actions = [rl.suggest(battle, creature, lambda *_, n=n: [n]) for n in np.flatnonzero(step.masks[0])]
            for action in actions:
                battle.clone().act(creature, action)
            aimless = {each for each in battle.legal_actions(creature) if each.target is None and each.verb != "move"}
            assert {each for each in aimless if each.verb not in ("approach", "attack")} <= set(actions)
            with pytest.raises(affray.AffrayError, match="does not allow"):
                env.step([rng.choice(np.flatnonzero(~step.masks[0])), 0])
        step = env.step(uniform(step.observations, step.masks, rng))


def test_free_actions_cannot_stall_a_turn(scenario_of):
    scenario = scenario_of(fighter={"abilities": ["hum"]}, abilities={"hum": {"cost": 0, "heal": 1}})
    env = rl.BatchEnv(scenario, 1, seed=1)
    step, hum = env.reset(), env.encoding.actions.index("use hum on self")
    for _ in range(16):
        step = env.step([hum])
    assert offered(env, step) == {"end_turn"}
    assert env.step([0]).masks[0, hum]


@pytest.mark.parametrize("cells", [([0, 1], [8, 1]), ([2, 2], [6, 2])])
def test_mirror_images_look_alike(scenario_of, cells):
    """With a fixed handedness, what lies north would be on one's left and on the other's right."""
    rows = "\n".join(["#########", ".........", "..:...:..", ".:.....:."])
    step = rl.BatchEnv(scenario_of([cells[0]], [cells[1]], map={"rows": rows}), 2000, seed=1).reset()
    red, blue = (step.observations[step.teams == team] for team in range(2))
    assert len(np.unique(red, axis=0)) == 2
    assert np.array_equal(np.unique(red, axis=0), np.unique(blue, axis=0))
    assert red.mean(axis=0) == pytest.approx(blue.mean(axis=0), abs=0.1)


def test_a_policy_sees_cover_hazards_and_doors_and_can_open_one():
    scenario = affray.Scenario.from_dict(
        {
            "map": {"rows": ["#+#.......", ".......o..", "###......."]},
            "hazards": {"embers": {"cells": [[0, 1]], "effects": [{"damage": 5}]}},
            "creatures": {"scout": {"hp": 20}, "post": {"hp": 9, "speed": 0, "action_points": 0}},
            "teams": {"a": {"units": {"scout": [[1, 1]]}}, "b": {"units": {"post": [[8, 1]]}}},
        }
    )
    env = rl.BatchEnv(scenario, 1, ai={"b": "brute"}, seed=1)
    step = env.reset()
    features = seen(env, step)
    assert (features["harm"], features["harm.back"], features["harm.ahead"]) == (0, 0.25, 0)
    assert (features["enemy0.cover"], features["enemy0.own_cover"]) == (0.5, 0)
    assert features["door.left"] + features["door.right"] == 1
    assert "open door" in offered(env, step) and "close door" not in offered(env, step)
    step = env.step([env.encoding.actions.index("open door")])
    assert env.battle().creature(2).is_open and "close door" in offered(env, step)


def test_a_door_among_the_objects_adds_no_feature():
    plain = {"teams": {"a": {"units": {"orc": 1}}, "b": {"units": {"orc": 1}}}}
    before, after = (rl.Encoding(affray.Scenario.from_dict(plain | more)) for more in ({}, {"objects": {"door": 1}}))
    assert after.actions == before.actions and set(after.features) - set(before.features) == {"is.door"}
