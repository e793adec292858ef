import json

import pytest

import affray
from affray._cli import main

SCENARIO = """
[map]
rows = "..#..\\n....."
[weapons.club]
to_hit = 6
damage = "2d8+4"
damage_ability = "none"
[creatures.brute]
hp = 50
ac = 11
action_points = 1
weapons = ["club"]
[creatures."[bold]\\u001b"]
hp = 9
armor = 6
weapons = ["crossbow"]
[teams.red.units]
brute = 1
[teams.blue.units]
"[bold]\\u001b" = 2
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "fight.toml").write_text(SCENARIO)
    return str(tmp_path / "fight.toml")


def test_derived_numbers(file, capsys):
    assert main(["check", file, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    brute, archer = report["creatures"].values()
    assert [brute[key] for key in ("ac", "to_hit", "against_ac")] == [11, 6, 16]
    assert brute["damage_a_turn"] == pytest.approx(0.55 * 13)
    assert archer["damage_a_turn"] == pytest.approx(0.5 * 5.5 * 1.5)  # Every other AP reloads.
    assert (archer["ac_modifiers"], report["teams"]["blue"]) == ({"base": 10, "armor": 6}, {"units": 2})


def test_warnings_and_names_stay_text(file, capsys):
    assert main(["check", file, "--set", "creatures.brute.strength=19"]) == 0
    printed = capsys.readouterr()
    assert "1 warning" in printed.out and "looks like a score" in printed.err
    assert r"[bold]\x1b" in printed.out and "\x1b" not in printed.out


def test_impossible_places_are_named_with_their_file(file, capsys):
    with open(file, "a") as scenario:
        scenario.write("brute = [[2, 0], [9, 9]]")
    assert main(["check", file]) == 2
    message = capsys.readouterr().err
    assert all(words in message for words in ("fight.toml", "in a wall", "off the map"))


@pytest.mark.parametrize("name", affray.bundled_scenarios())
def test_every_bundled_attack_has_its_numbers(name, capsys):
    assert main(["check", name]) == 0
    assert "?" not in capsys.readouterr().out


def test_of_an_included_bestiary_only_those_fielded_are_shown_and_warned_of(tmp_path, capsys):
    beasts = "".join(
        f'[creatures.{name}]\nhp = 5\nimmune = "charmed"\nweapons = "{name}"\n[weapons.{name}]\n' for name in "abc"
    )
    (tmp_path / "beasts.toml").write_text(beasts)
    own = 'include = "beasts.toml"\n[creatures.own]\nhp = 5\n[teams.red.units]\na = 1\n[teams.blue.units]\norc = 1\n'
    (tmp_path / "fight.toml").write_text(own)
    assert main(["check", str(tmp_path / "fight.toml"), "--json", "--set", "creatures.b.hp=6"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert list(report["creatures"]) == ["a", "b", "own", "orc"]
    warned = {warning.split(": ")[1] for warning in report["warnings"]}
    assert warned == {"creatures.a.immune", "creatures.b.immune", "weapons.a.damage", "weapons.b.damage"}
