import json

import pytest

import affray
from affray._cli import main

HP = "creatures.reaver.hp"


def answer(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_simulate_prints_the_functions_result(capsys):
    printed = answer(capsys, "simulate", "duel", "-n", "300", "--set", f"{HP}=70")
    result = affray.simulate(affray.load("duel", {HP: 70}), 300, seed=printed["seed"])
    assert printed | {"seconds": 0} == result.to_dict() | {"seconds": 0}
    assert printed["teams"]["red"].keys() >= {"wins", "win_rate", "interval"}


def test_simulate_prints_a_verdict_losses_and_details(capsys):
    words = ["simulate", "duel", "-n", "200", "--seed", "4", "--set", f"{HP}=500"]
    assert main([*words, "--details"]) == 0
    text = capsys.readouterr().out
    assert all(each in text for each in ("95% interval", "Ysolde", "rapier", "torso", "Team blue wins over 98%"))
    lines = [line.split() for line in text.splitlines()]
    start = lines.index(["of", "1", "in", "red", "0", "1", "mean"])
    assert lines[start + 1] == ["fall", "-", "100.0%", "1.00"] and lines[start + 2][0] == "die"


def test_the_same_command_resumes_without_a_seed(capsys, tmp_path):
    words = ["simulate", "duel", "--target-error", "5%", "--out", str(tmp_path / "a.csv")]
    first, second = answer(capsys, *words), answer(capsys, *words, "--report", str(tmp_path / "a.html"))
    assert (second["digest"], second["resumed"]) == (first["digest"], first["battles"])
    assert "A duel at dawn" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("path", "text", "values"),
    [
        (HP, "40..65:10", [40, 50, 60]),
        (HP, "3..1", [3, 2, 1]),
        (HP, "40, 2d6+1", [40, "2d6+1"]),
        ("creatures.reaver.strength", "-1..1", [-1, 0, 1]),
        ("rules.wounds", "true,false", [True, False]),
        ("teams.red.units.fencer", "[[1,1]],[[1,1],[0,0]]", [[[1, 1]], [[1, 1], [0, 0]]]),
    ],
)
def test_sweep_reads_ranges_and_lists(capsys, path, text, values):
    fixed = 'creatures.fencer.weapons=["rapier", "dagger"]'
    printed = answer(capsys, "sweep", "duel", "-n", "5", "--set", fixed, "--set", f"{path}={text}")
    assert printed["axes"] == {path: values}
    assert [point["values"][path] for point in printed["points"]] == values


def test_weights_and_balance(capsys):
    weighed = answer(capsys, "weights", "duel", "-n", "300", "--team", "blue", "--stat", "will", "--stat", "hp=40")
    assert [(each["stat"], each["step"]) for each in weighed["stats"]] == [("hp", 40), ("will", 1)]
    assert [(each["first"], each["second"], each["is_clear"]) for each in weighed["differences"]] == [
        ("hp", "will", True)
    ]
    assert main(["weights", "duel", "-n", "300", "--seed", "1", "--stat=will", "--stat=hp=40", "--stat=reflex"]) == 0
    *_, first, second, third = capsys.readouterr().out.splitlines()
    assert first.endswith("differs from all") and (second.split()[-1], third.split()) == ("3", ["3", "reflex", "2"])
    balanced = answer(capsys, "balance", "duel", HP, "-n", "300", "--target", "40%", "--within", "1..400")
    assert balanced["rate"]["value"] == pytest.approx(0.4, abs=0.15)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulate duel --target-error 5", "0.05 or 5%"),
        ("simulate duel -n 1e15 --report notes.txt", ".html"),
        ("simulate duel -n 1e15 --out rows.xlsx", "NAME.csv"),
        ("sweep duel", "one or two ranges"),
        (f"sweep duel --set {HP}=1..9:0", "at least 1"),
        (f"sweep duel --set {HP}=1..999999999999", "at most 2,500"),
        ("weights duel --stat hp=lots", "whole number"),
        ("balance duel creatures.reaver.hpp", "hp"),
        (f"balance duel {HP} --within 1..3", "no value of"),
        (f"balance duel {HP} --within 9..3", "high end"),
    ],
)
def test_bad_input(capsys, words, cause):
    assert main(words.split()) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and not printed.out
