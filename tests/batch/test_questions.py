"""sweep, weights and balance."""

import random

import numpy as np
import pytest

import affray
from affray import AffrayError
from affray._batch import weighing
from affray._batch.search import Search
from affray._batch.stats import STEPS, Roster

AC, TO_HIT = "creatures.mark.ac", "weapons.dart.to_hit"


def test_each_point_of_a_sweep_is_that_simulation(wager):
    result = affray.sweep(wager(), {AC: np.array([8, 12]), TO_HIT: range(3)}, 500, seed=5)
    assert [tuple(point.values.values()) for point in result.points] == [(a, b) for a in (8, 12) for b in range(3)]
    for point in result.points:
        alone = affray.simulate(wager(point.values[TO_HIT], point.values[AC]), 500, seed=5)
        assert point.simulation.digest == alone.digest


@pytest.mark.parametrize(
    ("axes", "cause"),
    [
        ({}, "one or two paths"),
        ({AC: []}, "no values"),
        ({AC: "12"}, "list or a range"),
        ({AC: range(10**12)}, "at most 2,500"),
        ({"creatures.mark.hp": [3, 0]}, "hp"),
        ({"creatures.mrak.hp": [3]}, "mark"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_battle(wager, axes, cause):
    with pytest.raises(AffrayError, match=cause):
        affray.sweep(wager(), axes, progress=lambda _: pytest.fail("a battle was played"))


def test_weights_find_the_one_stat_that_matters(wager):
    result = affray.weights(wager(), 4000, seed=1)
    by_name = {each.stat: each for each in result.stats}
    assert by_name.keys() == STEPS.keys()
    assert [each.stat for each in result.stats[:2]] == ["action_points", "attack"]
    assert by_name["action_points"].win_rate.value == pytest.approx(0.25, abs=0.025)
    assert by_name["attack"].win_rate.value == pytest.approx(0.05, abs=0.012)
    assert by_name["attack"].win_rate.high - by_name["attack"].win_rate.low < 0.02  # Unpaired, it would be 0.044.
    assert by_name["will"].win_rate.low < by_name["will"].win_rate.value == 0 < by_name["will"].win_rate.high


def test_a_printed_ac_is_raised_too(wager):
    [ac] = affray.weights(wager(), 4000, team="Blue", stats={"AC": 2}, seed=1).stats
    assert ac.win_rate.value == pytest.approx(0.1, abs=0.02)


def test_only_the_team_gains_when_both_field_one_kind(brawl):
    result = affray.weights(brawl, 1500, stats={"hp": 3, "attack": 2, "damage": 1, "teams.blue.units.thug": 1}, seed=1)
    enemy, *own = result.stats
    assert enemy.stat == "teams.blue.units.thug" and enemy.win_rate.high < 0
    assert all(each.win_rate.low > 0.05 and each.margin.low > 0 for each in own)


@pytest.mark.parametrize("name", sorted(set(affray.bundled_scenarios()) - {"army"}))
def test_a_step_of_nothing_changes_no_battle(name):
    scenario = affray.load(name)
    digest = affray.simulate(scenario, 8, seed=1).digest
    for team, stat in zip(scenario.teams, ("damage", "attack", "hp"), strict=False):
        assert affray.simulate(Roster(scenario, team, None).with_raised(stat, 0), 8, seed=1).digest == digest


def test_a_lopsided_fight_is_ranked_by_margin(brawl):
    result = affray.weights(brawl.with_changes({"teams.red.units.thug": 9}), 400, stats=["will", "soak"], seed=1)
    assert (result.ranked_by, result.stats[0].stat) == ("margin", "soak")
    assert result.stats[0].win_rate.low <= 0 < result.stats[0].margin.low


def test_weights_do_not_depend_on_blocks_or_workers(brawl, monkeypatch):
    whole = affray.weights(brawl, 250, stats=["hp"], seed=1, workers=1)
    monkeypatch.setattr(weighing, "BLOCK", 64)
    assert affray.weights(brawl, 250, stats=["hp"], seed=1, workers=3) == whole


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"team": "rde"}, "red"),
        ({"creature": "mark"}, "archer"),
        ({"stats": ["atack"]}, "attack"),
        ({"stats": []}, "no stats"),
        ({"stats": ["creatures.archer.ac"]}, "not set"),
        ({"stats": ["creatures.archer.size"]}, "neither a whole number nor dice"),
    ],
)
def test_bad_weights_are_refused(wager, arguments, cause):
    with pytest.raises(AffrayError, match=cause):
        affray.weights(wager(), 10, **arguments)


@pytest.mark.parametrize(
    ("path", "arguments", "bracket", "value"),
    [
        (AC, {"target": 0.21}, [16, 17], 17),
        (AC, {"target": 0.21, "team": "blue"}, [5, 6], 5),
        (TO_HIT, {"target": 0.84}, [6, 7], 7),
        (AC, {"target": 0.74, "team": "blue", "measure": "no_losses", "within": (13, 40)}, [15, 16], 16),
    ],
)
def test_balance_finds_the_known_answer(wager, path, arguments, bracket, value):
    result = affray.balance(wager(), path, seed=1, **arguments)
    assert ([each.value for each in result.bracket], result.value, result.verified) == (bracket, value, True)
    again = affray.simulate(wager().with_changes({path: value}), result.bracket[0].battles, seed=1)
    assert result.rate.value == again.teams[result.team].win_rate


def test_balance_brackets_a_count(brawl):
    result = affray.balance(brawl, "teams.blue.units.thug", 500, target=0.7, seed=1)
    assert [each.value for each in result.bracket] == [2, 3]


def test_balance_varies_the_constant_of_dice(wager):
    """A sure hit of 1d4+3 fells 6 HP half the time, and one of 1d4+4 three times in four."""
    scenario = wager(to_hit=30).with_changes({"creatures.mark.hp": 6})
    result = affray.balance(scenario, "weapons.dart.damage", 2000, target=0.68, seed=1)
    assert ([each.value for each in result.bracket], result.value) == (["1d4+3", "1d4+4"], "1d4+4")


def test_a_target_out_of_reach_is_said_to_be(wager):
    with pytest.raises(AffrayError, match=r"no value of creatures.archer.hp from 1 to 80 .* of 90%. The nearest"):
        affray.balance(wager(), "creatures.archer.hp", target=0.9, seed=1)
    with pytest.raises(AffrayError, match=r"from 12 to 14 .* at 12"):
        affray.balance(wager(), AC, target=0.7, within=(12, 14), seed=1)


def test_a_target_at_the_end_of_the_range_is_found(wager):
    assert {affray.balance(wager(), AC, within=(11, 15), seed=seed).value for seed in range(6)} == {11}


def test_the_search_finds_a_crossing_through_noise():
    chance = random.Random(1)
    for _ in range(200):
        centre, slope = chance.randrange(-90, 90) + 0.5, chance.choice((-0.2, 0.2))
        noise = np.random.default_rng(chance.getrandbits(32))

        def trial(place, first, stop, centre=centre, slope=slope, noise=noise):
            return int(noise.binomial(stop - first, 1 / (1 + np.exp(slope * (place - centre)))))

        search = Search(trial, lambda place: place >= -95, 0.5, 20_000)
        assert search.bracket(0, -500, 500) == (centre - 0.5, centre + 0.5)
        assert min(search.counts) >= -95
