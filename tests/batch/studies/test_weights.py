from itertools import combinations

import pytest

import affray
from affray import AffrayError
from affray._batch.studies import weights
from affray._batch.studies.creature_stats import STEPS, TeamStats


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


def endings(scenario):
    """Digests would not do: a team is given copies of its kinds, and a digest tells those from the originals."""
    for number in range(8):
        battle = affray.Battle(scenario, 1, battle=number)
        result = battle.run()
        yield result.winner, result.rounds, result.actions
        yield from ((each.status, each.cell, each.hp, each.conditions) for each in battle.creatures())


@pytest.mark.parametrize("name", sorted(set(affray.bundled_scenarios()) - {"army"}))
def test_a_step_of_nothing_changes_no_battle(name):
    scenario = affray.load(name)
    before = list(endings(scenario))
    for team, stat in zip(scenario.teams, ("damage", "attack", "hp"), strict=False):
        assert list(endings(TeamStats(scenario, team, None).with_raised(stat, 0))) == before


def test_a_lopsided_fight_is_ranked_by_margin(brawl):
    result = affray.weights(brawl.with_changes({"teams.red.units.thug": 9}), 400, stats=["will", "soak"], seed=1)
    assert (result.ranked_by, result.stats[0].stat) == ("margin", "soak")
    assert result.stats[0].win_rate.low <= 0 < result.stats[0].margin.low


def test_weights_do_not_depend_on_blocks_or_workers(brawl, monkeypatch):
    whole = affray.weights(brawl, 250, stats=["hp", "ac"], seed=1, workers=1)
    monkeypatch.setattr(weights, "HELD_BATTLES", 64)
    assert affray.weights(brawl, 250, stats=["hp", "ac"], seed=1, workers=3) == whole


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


def test_each_pair_of_stats_is_compared_on_the_same_dice(wager):
    result = affray.weights(wager(), 4000, stats=["will", "attack", "action_points", "weapons.dart.to_hit"], seed=1)
    worth = {each.stat: each for each in result.stats}
    pairs = {(each.first, each.second): each for each in result.differences}
    assert list(pairs) == list(combinations(worth, 2))
    assert [pair for pair, each in pairs.items() if not each.is_clear] == [("attack", "weapons.dart.to_hit")]
    for (first, second), each in pairs.items():
        assert each.win_rate.value == pytest.approx(worth[first].win_rate.value - worth[second].win_rate.value)
        assert each.margin.value == pytest.approx(worth[first].margin.value - worth[second].margin.value)
    same, gain = pairs["attack", "weapons.dart.to_hit"].win_rate, pairs["attack", "will"].win_rate
    assert same.high - same.low < 0.002 and gain.low < worth["attack"].win_rate.low


def test_a_few_battles_tell_no_stats_apart(brawl):
    lopsided = brawl.with_changes({"teams.red.units.thug": 9})
    for battles in (1, 2, 3):
        [pair] = affray.weights(lopsided, battles, stats={"soak": 9, "will": 1}, seed=1).differences
        assert not pair.is_clear and pair.margin[1:] == (-2, 2)


def test_stats_that_are_worth_the_same_are_seldom_said_to_differ():
    """Four like archers have a shot each at a mark, so the same bonus to any of them is worth the same."""
    names = [f"archer{number}" for number in range(4)]
    archer = {"hp": 10, "speed": 0, "action_points": 1, "weapons": ["dart"], "attack_bonus": 0}
    scenario = affray.Scenario(
        map={"rows": [".~~~."] * 4},
        weapons={"dart": {"kind": "shoot", "damage": 1, "range": 60}},
        creatures=dict.fromkeys(names, archer) | {"mark": {"hp": 2, "speed": 0, "ac": 14}},
        teams={
            "red": {"ai": "brute", "units": {name: [[0, y]] for y, name in enumerate(names)}},
            "blue": {"ai": "brute", "units": {"mark": [[4, 0]]}, "goal": {"survive": 1}},
        },
    )
    stats = {f"creatures.{name}.attack_bonus": 8 for name in names}
    runs = [affray.weights(scenario, 300, stats=stats, seed=seed, workers=1) for seed in range(100)]
    assert sum(any(each.is_clear for each in run.differences) for run in runs) <= 9  # With each at 95%, about 20.


def test_a_weapon_is_raised_wherever_its_holder_s_rules_name_it(brawl):
    armed = brawl.with_changes(
        {
            "abilities.flurry": {"attacks": ["cudgel", "cudgel"]},
            "passives.riposte": {"on": "was_missed", "effects": [{"to": "other", "attack": "cudgel"}]},
            "creatures.thug.abilities": ["flurry"],
            "creatures.thug.passives": ["riposte"],
        }
    )
    assert list(endings(TeamStats(armed, "red", None).with_raised("damage", 0))) == list(endings(armed))
    [damage] = affray.weights(armed, 300, stats={"damage": 3}, seed=1).stats
    assert damage.win_rate.low > 0.1


@pytest.mark.parametrize("given", [{"constitution": 3}, {"saves": {"constitution": 3}}, {"fortitude": 3}])
def test_with_ability_saves_fortitude_is_the_constitution_save(brawl, given):
    changes = {"rules.ability_saves": True} | {f"creatures.thug.{key}": value for key, value in given.items()}
    raised = TeamStats(brawl.with_changes(changes), "red", None).with_raised("fortitude", 1)
    [kind] = raised.teams["red"].units
    assert raised.creatures[kind].saves == {"constitution": 4}
