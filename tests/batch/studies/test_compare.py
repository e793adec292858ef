import json

import numpy as np
import pytest

import affray
from affray import AffrayError
from affray._cli import main

WISHES = np.array(
    [affray.rl.Encoding().actions.index(name) for name in ("attack enemy0", "approach enemy0", "end_turn")]
)


@pytest.fixture
def scenario_of(brawl):
    def make(red=1, blue=1, changes=None):
        return brawl.with_changes({"teams.red.units.thug": red, "teams.blue.units.thug": blue} | (changes or {}))

    return make


def uniform(observations, masks, rng):
    return ((1 + rng.random(masks.shape, np.float32)) * masks).argmax(axis=1)


def charge(observations, masks, rng):
    return WISHES[masks[:, WISHES].argmax(axis=1)]


def test_it_is_two_batches_with_the_sides_swapped(scenario_of):
    scenario, counts = scenario_of(2, 3, {"rules.max_rounds": 3}), []
    found = affray.compare(scenario, charge, "brute", 200, seed=1, progress=counts.append)
    for own, other in (("red", "blue"), ("blue", "red")):
        batch = affray.simulate(scenario, 200, seed=1, ai={own: charge, other: "brute"})
        side = found.sides[own]
        assert (side.wins, side.draws, side.losses) == (batch.teams[own].wins, batch.draws, batch.teams[other].wins)
    assert found.draws > 0
    assert found.wins + found.draws + found.losses == counts[-1] == 400
    assert found.score.value == pytest.approx((found.wins + found.draws / 2) / 400)


def test_equals_score_a_half_on_uneven_sides(scenario_of):
    for ai in ("brute", uniform):
        found = affray.compare(scenario_of(3, 1), ai, ai, 32, seed=1)
        assert found.sides["red"].score.value > 0.8
        assert found.score.low < found.score.value == 0.5 < found.score.high
        assert found.better is None


def test_the_order_of_the_ais_mirrors_the_result(scenario_of):
    scenario = scenario_of(changes={"teams.green": {"units": {"thug": 1}, "allies": ["red"]}})
    one, other = (affray.compare(scenario, *ais, 200, seed=1) for ais in [("brute", "random"), ("random", "brute")])
    assert (one.better, other.better, one.wins) == ("first", "second", other.losses)
    assert one.score.low == pytest.approx(1 - other.score.high)


def test_what_cannot_be_compared(scenario_of):
    for scenario, ai, words in [
        (scenario_of(changes={"teams.green": {"units": {"thug": 1}}}), "brute", "two sides, and this has 3"),
        (scenario_of(changes={"rules.victory": "host"}), "brute", "no battle would have a winner"),
        (scenario_of(), "human", "an AI is"),
        (7, "brute", "expected a Scenario"),
    ]:
        with pytest.raises(AffrayError, match=words):
            affray.compare(scenario, ai, "random", 1)


def test_the_command(capsys):
    words = ["compare", "duel", "random", "tactical", "-n", "100", "--seed", "1"]
    expected = affray.compare(affray.load("duel"), "random", "tactical", 100, seed=1)
    assert main([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) | {"seconds": 0} == expected.to_dict() | {"seconds": 0}
    assert main(words) == 0
    printed = capsys.readouterr().out
    assert f"{expected.score.value:.2%}" in printed
    assert printed.endswith("tactical is better.\n")
