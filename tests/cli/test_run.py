import json

import affray
from affray._cli import main


def run(capsys, *words, status=0):
    assert main([str(word) for word in words]) == status
    return capsys.readouterr()


def test_json_is_the_battle_of_that_seed_and_number(capsys):
    answer = json.loads(run(capsys, "run", "ford", "--seed", 3, "--battle", 2, "--json").out)
    result = affray.Battle(affray.load("ford"), 3, battle=2).run()
    assert [answer[key] for key in ("winner", "rounds", "actions", "digest")] == [
        *(result.winner, result.rounds, result.actions, result.digest)
    ]
    assert answer["seconds"] > 0


def test_a_small_battle_is_told_and_its_replay_tells_the_same(capsys, tmp_path):
    told = run(capsys, "run", "duel", "--seed", 1, "--record", tmp_path / "a.replay").out
    assert told.startswith("A duel at dawn (seed 1)\n\nRound 1\n")
    assert " proficiency " in told
    assert told.startswith(run(capsys, "replay", tmp_path / "a.replay").out)
    listed = json.loads(run(capsys, "replay", tmp_path / "a.replay", "--json").out)
    assert (listed["events"][0], listed["events"][-1]["type"]) == ({"type": "RoundBegan", "round": 1}, "BattleEnded")


def test_a_large_battle_is_summed_up(capsys):
    out = run(capsys, "run", "ford", "--set", "teams.raiders={units={goblin=100}}", "--seed", 1).out
    assert "start" in out and "100" in out and "Victory" in out
    assert "d20" not in out and len(out.splitlines()) < 35


def test_the_ai_stands_in_for_a_human(capsys):
    out, err = run(capsys, "run", "duel", "--set", "teams.red.ai=human", "--quiet", "--seed", 1)
    assert "stands in" in err
    assert str(affray.Battle(affray.load("duel"), 1).run()) in out


def test_names_stay_text(capsys):
    out = run(
        capsys, "run", "duel", "--set", 'teams.red.units.fencer=[{name="[bold]A"}]', "--set", 'name="\\u001b[2J"'
    ).out
    assert "[bold]A" in out and "\x1b" not in out


def test_a_file_that_is_no_replay_is_bad_input(capsys, tmp_path):
    affray.Battle(affray.load("duel")).save(tmp_path / "a.save")
    assert "this is a save, not a replay" in run(capsys, "replay", tmp_path / "a.save", status=2).err


def test_an_army_is_not_recorded(capsys, tmp_path):
    assert "up to 2,000 creatures" in run(capsys, "run", "army", "--record", tmp_path / "a.replay", status=2).err


def test_a_replay_lists_its_hazards_by_cell(capsys, tmp_path):
    run(capsys, "run", "delve", "--seed", 1, "--record", tmp_path / "a.replay")
    listed = json.loads(run(capsys, "replay", tmp_path / "a.replay", "--json").out)
    assert [[10, 2], ["embers"]] in listed["start"]["hazards"]
