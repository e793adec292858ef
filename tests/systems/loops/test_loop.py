"""The compiled loop, single ticks and the esper Processors are one game."""

import pytest

import affray
from affray import Battle

CROWD = {
    "map": {"width": 24, "height": 16},
    "teams": {
        "a": {"units": {"guard": 14, "archer": 6, "mage": 1, "priest": 1}},
        "b": {"units": {"orc": 12, "goblin": 6, "ogre": 2, "harpy": 2}},
    },
}


@pytest.mark.parametrize("ai", ["tactical", "brute", "random"])
@pytest.mark.parametrize("name", [*(name for name in affray.bundled_scenarios() if name != "army"), "crowd"])
def test_every_way_to_play_gives_the_same_battle(name, ai):
    scenario = affray.Scenario.from_dict(CROWD) if name == "crowd" else affray.load(name)
    scenario = scenario.with_changes({"rules.max_rounds": 12, **{f"teams.{team}.ai": ai for team in scenario.teams}})
    looped, ticked, processed = (Battle(scenario, 5) for _ in range(3))
    with processed.world():
        pass
    while not ticked.is_over:
        ticked.tick()
        processed.tick()
        assert processed.digest == ticked.digest
    assert looped.run() == ticked.result == processed.result
