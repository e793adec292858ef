import pytest

import affray
from affray import AffrayError

AC, TO_HIT = "creatures.mark.ac", "weapons.dart.to_hit"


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


def test_balance_adds_to_a_formula(wager):
    """Twice 1d4 fells 9 HP half the time with 3 or 4 more, and three times in four with 5."""
    scenario = wager(to_hit=30).with_changes({"creatures.mark.hp": 9, "weapons.dart.damage": "2*d4"})
    result = affray.balance(scenario, "weapons.dart.damage", 2000, target=0.68, seed=1)
    assert [each.value for each in result.bracket] == ["2*1d4+4", "2*1d4+5"]


def test_a_target_out_of_reach_is_said_to_be(wager):
    with pytest.raises(AffrayError, match=r"no value of creatures.archer.hp from 1 to 80 .* of 90%. The nearest"):
        affray.balance(wager(), "creatures.archer.hp", target=0.9, seed=1)
    with pytest.raises(AffrayError, match=r"from 12 to 14 .* at 12"):
        affray.balance(wager(), AC, target=0.7, within=(12, 14), seed=1)


def test_a_target_at_the_end_of_the_range_is_found(wager):
    assert {affray.balance(wager(), AC, within=(11, 15), seed=seed).value for seed in range(6)} == {11}
