import json

import pytest

from affray._cli import main

GRENADE = ["odds", "duel", "trooper", "ogre", "--weapon", "Grenade", "--distance", "15 ft"]


def test_json(capsys):
    assert main([*GRENADE, "--sample", "2000", "--seed", "1", "--json"]) == 0
    odds = json.loads(capsys.readouterr().out)
    assert sum(int(amount) * chance for amount, chance in odds["damage"].items()) == pytest.approx(odds["mean_damage"])
    assert odds["sampled"]["mean_damage"] == pytest.approx(odds["mean_damage"], rel=0.05)
    assert (odds["ac"], odds["modifiers"]) == (542, odds["rolls"][0]["modifiers"])
    assert odds["creatures"]["target"]["damage"] == odds["damage"]
    assert 0 < odds["creatures"]["attacker"]["mean_damage"] < odds["mean_damage"]


def test_text_names_the_modifiers_and_draws_a_histogram(capsys):
    assert main(GRENADE) == 0
    text = capsys.readouterr().out
    assert all(words in text for words in ("(proficiency +", "against 542", "catches the attacker", "████"))


def test_a_heal(capsys):
    assert main(["odds", "duel", "priest", "knight", "--ability", "heal"]) == 0
    text = capsys.readouterr().out
    assert "mean healing" in text and "damage" not in text


@pytest.mark.parametrize(
    "words, message",
    [
        (["knigt", "ogre"], 'did you mean "knight"'),
        (["knight", "ogre", "--distance", "far"], "whole number of feet"),
        (["barrel", "ogre"], "never acts"),
        (["trooper", "ogre", "--weapon", "grenade", "--distance", "30", "--part", "head"], 'cannot strike "head"'),
    ],
)
def test_bad_input(capsys, words, message):
    assert main(["odds", "duel", *words]) == 2
    assert message in capsys.readouterr().err


def test_a_change_to_a_stock_creature_that_is_not_fielded_counts(capsys):
    assert main(["odds", "duel", "knight", "ogre", "--set", "creatures.ogre.ac=33", "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["ac"], err) == (33, "")
