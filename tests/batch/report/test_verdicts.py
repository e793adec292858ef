import pytest

import affray
from affray._batch.report.verdicts import verdict


def said(scenario, battles=400):
    return verdict(affray.simulate(scenario, battles, seed=1))


def test_it_says_who_wins_and_at_what_cost(brawl):
    result = affray.simulate(brawl.with_changes({"teams.red.units.thug": 4}), 400, seed=1)
    red = result.teams["red"]
    assert verdict(result) == (
        f"Team red wins {red.win_rate:.0%} of the time, give or take {100 * (red.win_rate - red.interval[0]):.0f} "
        f"points, and suffers a death in {red.losses.dead.at_least_one.value:.0%} of battles, with all 4 "
        f"falling in {red.losses.all_fall.value:.0%}."
    )


def test_the_first_team_is_spoken_of_when_it_loses(wager):
    text = said(wager(ac=18))
    assert text.startswith("Team blue wins 8") and "; team red wins 1" in text


def test_it_never_claims_certainty(brawl):
    text = said(brawl.with_changes({"teams.red.units.thug": 12, "teams.blue.units.thug": 1}), 50)
    assert "wins over 92% of the time (50 of 50 battles)" in text and "all 12 falling in under 8%" in text


def test_draws_and_allies_are_named(brawl):
    assert said(brawl.with_changes({"rules.max_rounds": 1})).startswith("The battle is a draw ")
    assert "red, allied with green, wins" in said(
        brawl.with_changes({"teams.green.allies": ["red"], "teams.green.units.thug": 2})
    )


@pytest.mark.parametrize(
    ("stats", "words"),
    [
        (["attack", "will"], "attack +1 matters most: it changes its win rate by +"),
        (["attack", "will"], "and clearly differs from every other stat tried."),
        (["attack", "weapons.dart.to_hit"], "do not tell it from weapons.dart.to_hit."),
        (["will"], "may be luck."),
    ],
)
def test_weights_say_how_sure_the_lead_is(wager, stats, words):
    assert words in verdict(affray.weights(wager(), 1000, stats=stats, seed=1))


def test_those_left_dying_are_not_passed_over(brawl):
    result = affray.simulate(brawl.with_changes({"creatures.thug.death_saves": True}), 400, seed=1)
    assert f"someone is left dying in {result.teams['red'].losses.dying.at_least_one.value:.0%}" in verdict(result)
