import pytest

import affray
from affray._formats import limits
from affray._spec.creatures import Creature

CLEAN = "name,hp,ac,size,to hit,damage,notes\nBog Häg,52,17,large,6,2d8+4,hates iron\nImp,10,13,tiny,5,1d4+3,\n"
TEAMS = '[teams]\na.units = { "Bog Häg" = 1 }\nb.units = { orc = 1 }\n'

FORMS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "Excel's hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "titles": lambda text: '"My" monsters, by name\nName,\n\n' + text,
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "empty columns": lambda text: "".join(f",{line},,\n" for line in text.splitlines()),
    "short rows": lambda text: text.replace(",\n", "\n"),
    "spaces": lambda text: text.replace(",", " , "),
    "quotes": lambda text: '"' + text.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "the header again": lambda text: text.replace("Imp", text.splitlines()[0] + "\nImp"),
    "usual headings": lambda text: text.replace(
        "name,hp,ac,size,to hit", "Monster,Hit Points,Armour Class,SIZE,To-Hit"
    ),
    "an attack bonus": lambda text: text.replace("to hit", "Attack Bonus"),
    "as printed": lambda text: text.replace("52,17,large,6,2d8+4", "52 hp,17 (natural armor),L,+6 to hit,13 (2d8 + 4)"),
    "decimals": lambda text: text.replace(",", ";").replace("52;17", "52,0;17.0"),
}


@pytest.fixture
def sheet(tmp_path, fight):
    def sheet(content, more="", name="mine.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return fight(f'include = "{name}"\n{TEAMS}{more}')

    return sheet


@pytest.fixture
def row(sheet):
    """A scenario with one creature, from its headings and cells."""
    return lambda headings, cells: sheet(f"name;hp;{headings}\nBog Häg;9;{cells}")


def test_a_row_is_a_creature_with_a_printed_weapon(sheet):
    scenario = sheet(CLEAN.replace("notes", "str,notes").replace("hates", "4,hates"))
    hag = scenario.creatures["Bog Häg"]
    assert (hag.hp, hag.ac, hag.size, hag.strength, hag.meta) == (52, 17, "large", 4, {"notes": "hates iron"})
    assert affray.odds(scenario, "Bog Häg", "Bog Häg").mean_damage == pytest.approx(0.5 * 13)
    assert affray.Scenario.from_dict(scenario.to_dict()) == scenario


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_sheet(form, sheet):
    assert sheet(FORMS[form](CLEAN)) == sheet(CLEAN)


@pytest.mark.parametrize("name, encoding", [("a.txt", "utf-16"), ("a.TSV", "utf-8-sig"), ("a.csv", "cp1252")])
def test_as_excel_saves_it(name, encoding, sheet):
    assert sheet(CLEAN.replace(",", "\t").replace("\n", "\r\n").encode(encoding), name=name) == sheet(CLEAN)


def test_a_txt_file_of_toml_is_still_toml(sheet):
    assert sheet('# name, hp, ac\n[creatures."Bog Häg"]\nhp = 3', name="a.txt").creatures["Bog Häg"].hp == 3


@pytest.mark.parametrize(
    "headings, cells, expected",
    [
        ("STR;Dex mod;Con score", "18 (+4);−1;7", {"strength": 4, "dexterity": -1, "constitution": -2}),
        ("Speed (ft)", "25 ft., climb 10 ft., fly 60 ft. (hover)", {"speed": 25, "fly": 60}),
        ("speed", "fly 40 ft., swim 20", {"speed": 0, "fly": 40, "swim": 20}),
        ("split fling;lethal unarmed;two weapon training", "x;TRUE;no", {"split_fling": True, "lethal_unarmed": True}),
        ("weapons;armor", "spear, and dagger;leather", {"weapons": ["spear", "dagger"], "armor": "leather"}),
        ("Damage Immunities;Condition Immunities", "fire;prone, dazed", {"immune": ["fire", "prone", "dazed"]}),
        (
            "resistances;counters",
            "cold, fire 5;rage: 2",
            {"resist": {"cold": "half", "fire": 5}, "counters": {"rage": 2}},
        ),
        ("bonus damage", '{damage = "1d6", type = "fire"}', {"bonus_damage": [{"damage": "1d6", "type": "fire"}]}),
        ("soak;sight", "1\u00a0200;1.5E+03", {"soak": 1200, "sight": 1500}),
        ("type;tags", "Fiend (demon);boss", {"tags": ["fiend", "demon", "boss"]}),
        ("ac;soak;weapons;to hit;damage", "—;n/a;none;-;", {}),
        ("CR;Notes;Notes", '1/4;"=1+1\n<b>";x', {"meta": {"CR": "1/4", "Notes": "=1+1\n<b>", "column E (Notes)": "x"}}),
    ],
)
def test_cells(headings, cells, expected, row):
    assert row(headings, cells).creatures["Bog Häg"] == Creature(hp=9, **expected)


def test_every_key_of_a_creature_is_a_column(row):
    keys = [key for key in Creature.model_fields if key not in ("hp", "meta")]
    scenario = row(";".join(keys), ";".join("-" for _ in keys))
    assert scenario.creatures["Bog Häg"] == Creature(hp=9) and scenario.warnings == ()


@pytest.mark.parametrize(
    "cells, expected",
    [
        ("1d6;80/320 ft.", {"kind": "fling", "range": 80, "max_range": 320}),
        ("1d6;60", {"kind": "fling", "range": 60, "max_range": 60}),
        ("1d6;5 ft.", {"kind": "strike", "reach": 5}),
        ("1d6;Reach 10 ft.", {"kind": "strike", "reach": 10}),
        ("1d6 adv;melee", {"kind": "strike", "damage_type": ("bludgeoning",)}),
        ("5 (1d6 + 2) slashing damage plus 3 (1d6) fire;", {"damage": "1d6+2", "extra_damage": {"fire": "1d6"}}),
        ("1d8 cold + 1d4 acid;", {"damage_type": ("cold",), "extra_damage": {"acid": "1d4"}}),
    ],
)
def test_attacks(cells, expected, row):
    weapon = row("damage;range", cells).weapons["Bog Häg attack"]
    assert {key: getattr(weapon, key) for key in expected} == expected


def test_several_attacks_and_other_weapons(row):
    hag = row("damage;multiattack;weapons", "1d6;2;sling").creatures["Bog Häg"]
    assert (hag.weapons, hag.multiattack) == (("Bog Häg attack", "sling"), ("Bog Häg attack",) * 2)


def test_hit_dice_and_extends(sheet):
    creatures = sheet("name,extends,hp\nBog Häg,ogre,\nImp,,52 (7d10 + 14)").creatures
    assert (creatures["Bog Häg"].size, creatures["Imp"].hp) == ("large", "7d10+14")


def test_all_problems_come_together_each_with_its_cell(sheet, refused):
    rows = ["Title", "", "Name,HP,Weapons,Damage,Range,Notes", 'Bog Häg,lots,spaer,,,"two\nlines"', "Imp,,,2d,15-May"]
    rows += ["imp,3", ",4", "Rat,1.000,,1d4,far,,stray"]
    message = refused(sheet, "\n".join(rows))
    for part in (
        'mine.csv: creatures."Bog Häg".hp: row 4, column B (HP): ',
        'row 4, column C (Weapons): unknown weapon "spaer"; did you mean "spear"?',
        "row 5, column B (HP): is required",
        "row 5, column D (Damage): ",
        'row 5, column E (Range): "15-May" looks like a date',
        'row 6, column A (Name): "imp" is also the name in row 5',
        "row 7, column A (Name): is empty",
        'row 8, column B (HP): "1.000" may be thousands',
        "row 8, column E (Range): must be feet",
        'row 8, column G: "stray" is beyond the last heading',
    ):
        assert part in message
    assert message.startswith("10 problems")


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "has no header"),
        ("name,Imp\nhp,3", "has no header"),
        ("nmae,hp,ac\nImp,3,3", "row 1: no column is headed name; is it column A (nmae)?"),
        ("name,ac\nImp,3", "no column is headed hp"),
        ("name,hp,HP\nImp,3,4", "row 1, column C (HP): column B (hp) gives hp too"),
        ('name,hp,notes\nImp,3,"open\nRat,2,"shut"', 'row 2: a cell that starts with " does not end'),
        ("name,hp,resist\nImp,3,slashing from nonmagical attacks", "row 2, column C (resist): "),
        ("name,hp,damage,damage type\nImp,3,1d6 fire,cold", "another damage_type"),
        ("name,hp\nImp," + "1" * 2000, "limit of 1,000 characters"),
        ("name,hp,notes\nImp,1," + "a" * 200_000, "row 2: a cell is longer"),
        ("name,hp\n" + "a,1\n" * 5000, "the limit is 4,096 creatures"),
        ("name,hp" + ",a" * 300, "the limit is 256"),
        (b"PK\x03\x04\0\0", "save the sheet as CSV"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_sheets_that_cannot_be_used(content, cause, sheet, refused):
    message = refused(sheet, content)
    assert cause in message and "mine.csv" in message


def test_the_limits_on_size(sheet, refused, monkeypatch):
    long_rows = "".join(f'M{number},x,"{"a," * 499}"\n' for number in range(1100))
    assert "characters in the columns of keys" in refused(sheet, f"name,hp,tags\n{long_rows}")
    monkeypatch.setattr(limits, "SHEET_ROWS", 200)
    assert "more rows than the limit" in refused(sheet, CLEAN + "\n" * 200)
    monkeypatch.setattr(limits, "SHEET_BYTES", 200)
    assert "larger than the limit" in refused(sheet, CLEAN + "\n" * 200)


def test_warnings_name_their_cells(row):
    warnings = "\n".join(row("Strenght;CR;DEX;Habitat", "3;04-Jan;18;bog").warnings)
    assert 'row 1, column C (Strenght): is not a key, and goes to meta; did you mean "strength"?' in warnings
    assert 'row 2, column D (CR): "04-Jan" looks like a date' in warnings
    assert "row 2, column E (DEX): 18 looks like a score" in warnings
    assert 'row 1, column E (DEX): is read as modifiers; if these are scores, head it "DEX score"' in warnings
    assert "Habitat" not in warnings


def test_a_row_of_totals_is_no_creature(sheet):
    scenario = sheet(CLEAN + "Total,62,30")
    assert scenario == sheet(CLEAN) and 'row 4, column A (name): "Total"' in scenario.warnings[0]


def test_a_problem_is_placed_only_while_it_is_the_sheets(sheet, refused, tmp_path, fight):
    assert "row" not in refused(sheet(CLEAN).with_changes, {"creatures.Imp.hp": 0})
    assert "row" not in refused(sheet, CLEAN, "[creatures.Imp]\nhp = 0")
    (tmp_path / "bad.csv").write_text("name,hp\nRat,0")
    (tmp_path / "middle.toml").write_text('include = "mine.csv"')
    assert "bad.csv: creatures.Rat.hp: row 2" in refused(fight, f'include = ["bad.csv", "middle.toml"]\n{TEAMS}')
