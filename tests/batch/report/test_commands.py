"""The commands of battles to watch are run, and must give the very battles of the batch."""

import csv
import html
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import affray
from affray._batch.report.commands import battles_to_watch, shell_word
from affray._cli import main

POLICY = Path(__file__).parents[3] / "examples" / "policy.py"
ODD = "-St. Ives's $HOME"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(capsys):
    """Runs each command, and compares its battle with that of rows.csv."""

    def check(commands):
        with open("rows.csv", encoding="utf-8", newline="") as file:
            digests = [row["digest"] for row in csv.DictReader(file)]
        assert len(commands) == 6
        for command in commands:
            capsys.readouterr()
            program, *words = shlex.split(command)
            assert program == "affray" and main([*words, "--json"]) == 0
            assert json.loads(capsys.readouterr().out)["digest"] == digests[int(words[-1])]

    return check


def codes(path):
    return [html.unescape(each) for each in re.findall("<code>(.*?)</code>", Path(path).read_text("utf-8"), re.DOTALL)]


def commands_in(path):
    return [each for each in codes(path) if each.startswith("affray run")]


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file name")
def test_the_terminal_and_the_page_carry_the_file_the_overrides_and_the_ais(brawl, check, capsys):
    data = brawl.to_dict()
    data["teams"] = dict(zip((ODD, "=1+1"), data["teams"].values(), strict=True))
    Path("-my <fight>.json").write_text(json.dumps(data))
    shutil.copy(POLICY, "my policy.py")
    changes = ["creatures.thug.hp = 9", f'teams."{ODD}".units.thug=4', 'map.rows="""\n........\n..#.....\n"""']
    changes += ["map.width=null", "map.height=null", "weapons.cudgel.damage=2d4", 'teams."=1+1".ai=human']
    words = ["simulate", "./-my <fight>.json", *(f"--set={each}" for each in changes), "-n", "40"]
    words += [f"--ai={ODD}=Random", "--ai", "=1+1=my policy.py:bully", "--out", "rows.csv", "--report", "a.html"]
    assert main(words) == 0
    printed = re.findall("affray run .*", capsys.readouterr().out)
    assert printed == commands_in("a.html")
    check(printed)


@pytest.mark.filterwarnings("ignore:a batch has no human")
def test_overrides_given_in_python_are_carried(check):
    first = {"creatures.reaver.hp": "8d10", "creatures.fencer.weapons": ["rapier"], "name": "12", "rules.grid": "hex"}
    scenario = affray.load("duel", first).with_changes({"creatures.reaver.armor": None, "teams.red.ai": "human"})
    result = affray.simulate(scenario, 40, out="rows.csv", ai={"Blue": "brute"})
    affray.write_report("a.html", result)
    assert commands_in("a.html")[0].startswith("affray run duel --set creatures.reaver.hp=8d10 ")
    check(commands_in("a.html"))


def test_a_point_of_a_sweep_carries_its_value(check):
    [point] = affray.sweep("duel", {"creatures.reaver.hp": [33]}, 40, out="rows.csv").points
    check([each.text for each in battles_to_watch(point.simulation)])


def test_a_scenario_with_no_file_is_in_the_page(brawl, check):
    affray.write_report("a.html", affray.simulate(brawl.with_changes({"creatures.thug.hp": 5}), 40, out="rows.csv"))
    Path("scenario.json").write_text(next(each for each in codes("a.html") if each.startswith("{")))
    check(commands_in("a.html"))


def test_a_policy_is_named_by_its_module_if_it_has_one(check, monkeypatch, tmp_path):
    shutil.copy(POLICY, "watched_policy.py")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "watched_policy", raising=False)
    bully = __import__("watched_policy").bully
    check([each.text for each in battles_to_watch(affray.simulate("duel", 20, out="rows.csv", ai={"red": bully}))])
    nameless = affray.simulate("duel", 2, ai={"red": lambda *given: bully(*given)})
    assert "--ai red=FILE.py:FUNCTION" in battles_to_watch(nameless)[0].text


def ambush(battle):
    battle.damage(battle.creature(0), 7)


def test_with_a_setup_the_lines_are_python(brawl, capsys):
    result = affray.simulate(brawl, 20, out="rows.csv", setup=ambush, workers=1)
    names = {"affray": affray, "result": result, "ambush": ambush}
    exec(battles_to_watch(result)[0].text, names)
    row = Path("rows.csv").read_text().splitlines()[1 + result.notable["typical"]]
    assert names["battle"].result.digest in row


@pytest.mark.skipif(not shutil.which("bash") or os.name == "nt", reason="it needs bash")
@pytest.mark.parametrize("word", ["a b", ODD, "`ls` \\ *", "two\nlines\t1 'it' \\n", "竜\u202e\x1b[2J"])
def test_a_shell_reads_a_word_back(word):
    assert shell_word(word).isprintable()
    assert subprocess.run(["bash", "-c", f"printf %s {shell_word(word)}"], capture_output=True).stdout == os.fsencode(
        word
    )
