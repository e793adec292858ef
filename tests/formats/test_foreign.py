import json

import pytest

import affray

MONSTER = {"index": "newt", "hit_points": 1, "armor_class": [{"value": 9}]}


@pytest.mark.parametrize(
    "name, content, words",
    [
        ("a.XLSX", b"PK\x03\x04", ("Excel", "CSV")),
        ("a.xls", b"", ("Excel", "CSV")),
        ("a.ods", b"", ("OpenDocument", "CSV")),
        ("a.numbers", b"", ("Numbers", "CSV")),
        ("a.toml", b"\xd0\xcf\x11\xe0", ("Office", "CSV")),
        ("a.dd2vtt", b"{}", ("Universal VTT", "Tiled")),
        ("a.json", b'{"resolution": {}, "line_of_sight": []}', ("Universal VTT", "Tiled")),
        ("a.ldtk", b"{}", ("LDtk", "map.file")),
        ("a.pdf", b"%PDF-1.4", ("PDF", "spreadsheet")),
        ("a.docx", b"", ("Word", "spreadsheet")),
        ("a.png", b"\x89PNG", ("image", "Tiled")),
        ("a.yaml", b"teams:\n  a: 1", ("YAML", "TOML or JSON")),
        ("a.tmx", b"<map/>", ("Tiled map", 'file = "a.tmx"')),
        ("a.xml", b"<?xml version='1.0'?>\n<map/>", ("Tiled map", 'file = "a.xml"')),
        ("a.json", b'{"tilewidth": 1, "layers": []}', ("Tiled map", 'file = "a.json"')),
        ("a.tsx", b"<tileset/>", ("tileset", "map.file")),
        ("a.xml", b"<compendium/>", ("XML", "TOML or JSON")),
        ("a.json", json.dumps([MONSTER]).encode(), ("SRD", "affray import")),
        ("a.json", json.dumps(MONSTER).encode(), ("SRD", "affray import")),
        ("a.txt", json.dumps([MONSTER]).encode(), ("SRD", "affray import")),
    ],
)
def test_other_formats_are_named_with_a_way_forward(name, content, words, tmp_path, fight, refused):
    (tmp_path / name).write_bytes(content)
    for message in (refused(affray.load, tmp_path / name), refused(fight, f'include = "{name}"')):
        assert all(word in message for word in (name, *words)) and "not valid" not in message


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_sheet_is_no_scenario(name, tmp_path, refused):
    (tmp_path / name).write_text("name\thp\nImp\t3")
    assert f'include = "{name}"' in refused(affray.load, tmp_path / name)


def test_broken_toml_is_not_taken_for_a_sheet(fight, refused):
    assert "not valid TOML" in refused(fight, "# name, hp, ac\nname = a")
    assert "not valid TOML" in refused(fight, "[meta]\ncolumns = [name, hp, ac, size]")
