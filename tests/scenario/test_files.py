import json

import pytest

import affray
from affray._spec import limits

FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "UTF-16, little-endian, unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "indented map": lambda text: text.replace("\n..", "\n \t.."),
    "spaced map": lambda text: text.replace("..#...\n......", ". . # . . .\n . . . . . ."),
    "keys in any case": lambda text: text.replace("damage_type", '"Damage Type"').replace("[teams", "[Teams"),
    "armour": lambda text: text.replace("armor", "armour"),
    "words in any case": lambda text: text.replace("two-handed", "Two Handed").replace("slashing", "SLASHING"),
    "numbers as text": lambda text: text.replace("= 20", "= 20.0").replace("strength = 2", 'strength = "+2"'),
    "one for a list": lambda text: text.replace('["blade"]', '"blade"'),
    "typographic quotes": lambda text: text.replace('"1d8"', "“1D8”").replace("hp =", "hp\u00a0="),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_file_are_one_scenario(form, text, write, small):
    assert affray.load(write(FORMS[form](text), "other.toml")) == small


def test_json_is_the_same_format(small, write):
    content = json.dumps({"$schema": "affray.schema.json", **small.to_dict(), "description": None})
    assert affray.load(write(content, "fight.json")) == affray.load(write(content, "fight")) == small


def test_a_legacy_encoding_is_read_with_a_warning(text, write):
    scenario = affray.load(write(text.replace(" 勇者", "").encode("cp1252")))
    assert scenario.teams["red"].units["hero"][0].name == "Zoë"
    assert "Windows-1252" in scenario.warnings[0]


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "at least two teams"),
        ("\n[weapons.a]\ndamage = 1d8", 'line 3, column 11), in "damage = 1d8"; text and dice need quotes'),
        ('{"name": "a", "name": "b"}', '"name" is given twice'),
        ('{"name": "\\ud800"}', "name: is not valid Unicode"),
        ('{"meta": {"a": NaN}}', "meta.a: must be a finite number"),
        (b"\x89PNG\r\n\x1a\n\0\0\x81", "is not text"),
        (b"\xef\xbb\xbfname = 'Zo\xeb'", "save it as UTF-8"),
        ("format = 2\nfuture = 1", "upgrade affray"),
        ("meta.a = " + "[" * 40 + "]" * 40, "nested more than 32"),
        ("meta.a = " + "[" * 5000 + "]" * 5000, "nested more than 32"),
        ("a." * 100_000 + "a = 1", "nested more than 32"),
        ("format = " + "9" * 5000, "not valid TOML"),
        ("format = 0x" + "f" * 5000, "too large a number"),
        ("[[teams]]\nname = 'red'", "[teams.NAME]"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_unreadable_files(content, cause, write, refused):
    message = refused(affray.load, write(content))
    assert cause in message and "fight.toml" in message


def test_the_size_limit(text, write, refused, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", len(text.encode()))
    assert affray.load(write(text)).teams
    assert "larger than the limit" in refused(affray.load, write(text + " "))


def test_finding_the_source(text, write, refused, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(text)
    assert 'did you mean "fight.toml"' in refused(affray.load, "fihgt.toml")
    assert 'did you mean "fight.toml"' in refused(affray.load, "fight")
    assert 'did you mean "duel"' in refused(affray.load, "deul")
    assert "is a folder" in refused(affray.load, tmp_path)
    assert "no such file" in refused(affray.load, "a\0b")
    assert "a path or a bundled name" in refused(affray.load, 3)
    (tmp_path / "duel").mkdir()
    assert affray.load("Duel") == affray.load("duel")
    write(text, "ford")
    assert affray.load("ford") == affray.load("fight.toml")
