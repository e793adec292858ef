import json

import pytest

import affray
from affray._cli import main


def test_json_holds_the_librarys_rolls_and_the_exact_figures(capsys):
    assert main(["roll", "1D20", "−", "2", "-n", "3", "--seed", "1", "--stats", "--json"]) == 0
    rolls = affray.dice.roll("d20-2", 3, seed=1).tolist()
    expected = {"dice": "1d20-2", "seed": 1, "rolls": rolls, "min": -1, "max": 18, "mean": 8.5}
    assert json.loads(capsys.readouterr().out) == expected


def test_the_printed_seed_repeats_the_rolls(capsys):
    main(["roll", "d%", "-n", "20"])
    first = capsys.readouterr()
    main(["roll", "d%", "-n", "20", "--seed", first.err.split()[-1]])
    assert capsys.readouterr() == first
    assert len([int(line) for line in first.out.splitlines()]) == 20


def test_dice_may_start_with_a_minus(capsys):
    assert main(["roll", "-n", "2", "--", "-d1"]) == 0
    assert capsys.readouterr().out == "-1\n-1\n"


def test_stats_draw_a_histogram(capsys):
    main(["roll", "2d6", "--stats"])
    shown = capsys.readouterr().out
    assert "min 2, max 12, mean 7\n" in shown
    assert ["7", "16.67%", "58.33%", "█" * 40] in [line.split() for line in shown.splitlines()]


def test_stats_stand_without_a_histogram_that_is_too_dear(capsys):
    assert main(["roll", "100d10000kh50", "--stats"]) == 0
    shown = capsys.readouterr()
    assert "min 50, max 500000" in shown.out
    assert "no histogram" in shown.err


@pytest.mark.parametrize(
    ("dice", "mean", "exact"),
    [("d20 adv", 13.825, True), ("max(d1000, d1000)", 667.1665, True), ("max(d9999, d9999)", 5000, False)],
)
def test_a_mean_is_exact_or_says_that_it_is_not(dice, mean, exact, capsys):
    assert main(["roll", *dice.split(), "--stats", "--json"]) == 0
    shown = capsys.readouterr()
    assert json.loads(shown.out)["mean"] == pytest.approx(mean)
    assert ("only an estimate" not in shown.err) == exact


@pytest.mark.parametrize(("words", "message"), [(["1d0"], "sides"), ([""], "empty"), (["d6", "-n", "0"], "from 1")])
def test_bad_input(words, message, capsys):
    assert main(["roll", *words, "--json"]) == 2
    shown = capsys.readouterr()
    assert not shown.out
    assert message in shown.err
