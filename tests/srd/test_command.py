"""`affray import`: what it reads, refuses and writes."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import affray
from affray._cli import main
from affray._srd.records import MONSTERS, TEXT_LENGTH

ROOT = Path(__file__).parents[2]
TEAMS = 'teams.a.units = {{ "{0}" = 1 }}\nteams.b.units = {{ "{0}" = 1 }}\n'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Import some text, or data as JSON. Gives the status, all that was printed, and the file that was made."""
    monkeypatch.chdir(tmp_path)

    def run(content, *words, name="in.json"):
        Path(name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        status = main(["import", name, "--out", "out", *words])
        made = Path("out.toml")
        return status, "".join(capsys.readouterr()), made.read_text("utf-8") if made.exists() else None

    return run


def test_the_json_says_what_each_drops(run, record):
    status, shown, text = run([record(), record(index="odd-grue", traits={"Oddity": "It hums."})], "--json")
    assert status == 0 and "# Dropped: Oddity\n[creatures.odd-grue]" in text
    assert json.loads(shown)["creatures"] == {"grue": {"dropped": []}, "odd-grue": {"dropped": ["Oddity"]}}


def test_one_record_with_nulls_and_a_plain_armor_class(run, record):
    _, _, text = run(record(armor_class=14, subtype=None, reactions=()))
    assert tomllib.loads(text)["creatures"]["grue"]["ac"] == 14


def test_it_never_overwrites(run, record):
    Path("out.toml").write_text("mine")
    assert run([record()]) == (2, "affray: error: out.toml already exists; choose another name\n", "mine")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hit_points": "many"}, 'monster 2, "bad": hit_points: '),
        ({"strength": True}, "strength: must be a number, not true"),
        ({"size": "Vast"}, 'monster 2, "bad": size: '),
        ({"speed": {"walk": "9 m"}}, 'speed.walk: must be feet, such as "30 ft.", not "9 m"'),
        ({"armor_class": [{"type": "dex"}]}, "armor_class[0].value: is required"),
        ({"armor_class": 5000}, "creatures.bad.ac: "),
        ({"actions": {"Drone": "o" * (TEXT_LENGTH + 1)}}, "actions[0].desc: "),
        ({"index": "GRUE"}, "index: an earlier monster has the same"),
        ({"index": "a\nb"}, "index: must be a name"),
    ],
)
def test_a_bad_field_is_named_and_nothing_is_written(run, record, fields, message):
    status, shown, text = run([record(), record(**{"index": "bad"} | fields)])
    assert (status, text) == (2, None) and message in shown


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.json", "[{", "is not valid JSON"),
        ("in.json", "[]", "holds no monsters"),
        ("in.json", '[{"index": "fireball", "level": 3}]', "holds no monsters"),
        ("in.json", json.dumps([{"hit_points": 1}] * (MONSTERS + 1)), "the limit is 1,000"),
        ("in.xlsx", "PK", "an Excel workbook"),
        ("in.tmx", "<map/>", "a Tiled map"),
        ("in.csv", "name,hp,weapons\nGrue,5,spaer\n", 'row 2, column C (weapons): unknown weapon "spaer"'),
        ("in.csv", "name,hp\nGrue,lots\n", "row 2, column B"),
    ],
    ids=range(8),
)
def test_other_files_are_refused_in_words(run, name, content, message):
    status, shown, text = run(content, name=name)
    assert (status, text) == (2, None) and message in shown


def test_text_stays_text(run, record):
    odd = 'x"\n[rules]\naction_points = 9 \x1b[2J\r\u2028\x7f HELD THIS \\ = [\n    1,\n]'
    monster = record(index='a "b".c', name=odd, type=odd, traits={odd: odd}, damage_resistances=[odd])
    monster["actions"] = [
        {"name": odd, "desc": f"Melee Weapon Attack: +1 to hit, reach 5 ft. Hit: 1 acid damage. {odd}"}
    ]
    status, shown, text = run([monster])
    table = tomllib.loads(text)
    assert status == 0 and set(table) == {"include", "creatures", "weapons"} and list(table["creatures"]) == ['a "b".c']
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f\u2028]", shown + text)


def test_a_converted_sheet_is_the_same_creatures(run):
    status, _, text = run('Name;HP;AC;To Hit;Damage;Notes\nBog Häg;52;17;+6;2d8 + 4;"a\n\x1b] = ["\n', name="in.csv")
    loaded = []
    for included in ("in.csv", "out.toml"):
        Path("fight.toml").write_text(f'include = "{included}"\n' + TEAMS.format("Bog Häg"), "utf-8")
        loaded.append(affray.load("fight.toml"))
    assert status == 0 and "srd5" not in text and loaded[0] == loaded[1]


def test_a_sheet_that_names_something_of_srd5_includes_it(run):
    _, _, text = run("name,hp,death saves,passives\nHero,9,yes,massive_damage\n", name="in.csv")
    assert tomllib.loads(text)["include"] == "srd5"


@pytest.mark.parametrize("name", ["party.csv", "ambush.toml"])
def test_the_manual_shows_the_examples_as_they_are(name):
    example = (ROOT / "examples" / "game_master" / name).read_text("utf-8")
    assert f"\n{example}```" in (ROOT / "docs" / "game-masters.md").read_text("utf-8")
