"""A batch may take over the workspace of an earlier one on its map, and plays as it would with a cold one."""

import pytest

import affray
from affray._batch.jobs import runners
from affray._compile import compile_scenario
from affray.systems.engine import Runner, StopFlag


@pytest.fixture
def made(monkeypatch):
    """Counts the runners that are made from cold."""
    cold = []
    monkeypatch.setattr(runners, "_spare", {})
    monkeypatch.setattr(runners, "Runner", lambda *arguments: cold.append(1) or Runner(*arguments))
    return cold


def variants(scenario):
    """Whatever a cache might wrongly take for fixed while the map is."""
    kinds = [kind for team in scenario.teams.values() for kind in team.units]
    yield scenario
    for rules in ({"corner_cover": 2, "flanking": True}, {"fog": not scenario.rules.fog}, {"reach_by_size": False}):
        yield scenario.with_changes({f"rules.{key}": value for key, value in rules.items()})
    armed = {"weapons": ["grenade", "pike"], "techniques": [], "multiattack": []}
    for keys in ({"speed": 45}, {"swim": 30}, {"ac": 9}, {"soak": 3}, armed):
        changed = scenario.with_changes({f"creatures.{kind}.{key}": keys[key] for kind in kinds[::2] for key in keys})
        yield changed
    yield changed.with_changes({"weapons.grenade.area.size": 15})
    data = scenario.to_dict()
    yield affray.Scenario.from_dict(data | {"teams": dict(reversed(data["teams"].items()))})


@pytest.mark.parametrize("name", ["ford", "showdown", "dragon", "delve"])
def test_variants_play_alike_warm_and_cold(name, made):
    for variant in variants(affray.load(name)):
        compiled = compile_scenario(variant)
        cold = Runner(compiled.rulebook, compiled.terrain).play(1, 0, 12, StopFlag())
        assert affray.simulate(variant, 12, seed=1, workers=1).digest == f"{cold.digest:016x}"
    assert len(made) == 1


def test_a_sweep_warms_one_workspace(made):
    affray.sweep("duel", {"creatures.reaver.hp": range(50, 58)}, 100, seed=1, workers=1)
    assert len(made) == 1


def test_only_the_latest_small_map_is_kept(made):
    duel = affray.load("duel")
    for scenario in ("ford", duel, duel.with_changes({"map.scale": 8})):
        affray.simulate(scenario, 1, seed=1, workers=1)
    assert [(width, len(kept)) for (width, _, _), kept in runners._spare.items()] == [(duel.map.width, 1)]


def test_a_runner_that_has_a_successor_plays_no_more():
    compiled = compile_scenario(affray.load("duel"))
    runner = Runner(compiled.rulebook, compiled.terrain)
    heir = runner.successor(compiled.rulebook)
    with pytest.raises(ValueError, match="successor"):
        runner.play(1, 0, 1, StopFlag())
    del runner
    assert heir.play(1, 0, 1, StopFlag())
