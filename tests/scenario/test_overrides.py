import pytest

import affray
from affray._scenario.overrides import parse_value


@pytest.mark.parametrize(
    "typed, value",
    [
        ("25", 25),
        ("2d6+1", "2d6+1"),
        ("false", False),
        ('"a=b"', "a=b"),
        ("30 ft", "30 ft"),
        ("[[1, 2]]", [[1, 2]]),
        ("{ fire = 5 }", {"fire": 5}),
        ('{"fire": 5}', {"fire": 5}),
        ("1 # of 2", "1 # of 2"),
        ("1, 2", "1, 2"),
        ("", ""),
    ],
)
def test_values(typed, value):
    assert parse_value(typed) == value


def test_strings_and_mappings_agree(text, write, small):
    changed = affray.load(write(text), overrides=["Creatures.HERO.armour = 5", "teams.red.goal.survive=3"])
    assert changed == small.with_changes({"creatures.hero.armor": 5, "teams.red.goal.survive": 3})
    assert (changed.creatures["hero"].armor, changed.teams["red"].goal.survive) == (5, 3)
    assert small.creatures["hero"].armor == small.with_changes({}).creatures["hero"].armor == 3


def test_a_change_can_mend_a_file(text, write):
    assert affray.load(write(text.replace("= 20", "= 0")), {"creatures.hero.hp": 7}).creatures["hero"].hp == 7


def test_a_stock_entry_is_copied(small):
    changed = small.with_changes({"creatures.Goblin.weapons.0": "club"})
    assert changed.creatures["goblin"].weapons == ("club", "shortbow")
    assert changed.creatures["goblin"].size == "small"
    assert small.with_changes({}).value_at("creatures.goblin.weapons[0]") == "scimitar"


def test_none_takes_a_key_out(small):
    changed = small.with_changes({"creatures.hero.armor": None, "creatures.hero.techniques[0]": None})
    assert (changed.creatures["hero"].armor, changed.creatures["hero"].techniques) == (0, ())


def test_new_entries_can_be_built_key_by_key(small):
    changes = ["weapons.blade2.damage=1d4", "creatures.goblin.weapons=blade2", "teams.green.units.rat=1"]
    changed = small.with_changes(changes)
    assert changed.weapons["blade2"].damage == "1d4" and list(changed.teams) == ["red", "blue", "green"]


@pytest.mark.parametrize(
    "change, cause",
    [
        ("creatures.hero.hp", "PATH=VALUE"),
        ("creatures..hp=1", "is not a path"),
        ("=1", "is not a path"),
        ("creature.hero.hp=1", 'did you mean "creatures"?'),
        ("creatures.heor.hp=25", 'did you mean "hero"?'),
        ("teams.rde.ai=brute", 'did you mean "red"?'),
        ("creatures.hero.hp.max=1", "is 20, and has no keys"),
        ("creatures.hero.weapons[1]=club", "has no [1]"),
        ("creatures.hero.weapons.first=club", "needs an index"),
        ("creatures.hero.hp=0", "fight.toml (as changed): creatures.hero.hp"),
        ("include=duel", "cannot be changed"),
    ],
)
def test_bad_changes(change, cause, small, refused):
    assert cause in refused(small.with_changes, [change])


def test_the_value_at_a_path(small, refused):
    paths = ("creatures.Hero.armour", "rules.max_rounds", "weapons.sling.range", "teams.red.units.hero[0].at")
    assert list(map(small.value_at, paths)) == [3, 100, 50, [0, 0]]
    assert small.value_at("creatures.hero.ac") is None
    assert 'did you mean "strength"?' in refused(small.value_at, "creatures.hero.strenght")
    assert 'did you mean "ogre"?' in refused(small.value_at, "creatures.orge.hp")


def test_a_change_that_nothing_feels_is_warned_of(small):
    [warning] = small.with_changes(["weapons.Maul.damage=1d4"]).warnings
    assert "weapons.maul: nothing in the scenario uses it" in warning
    felt = ["weapons.scimitar.damage=1d4", "weapons.unarmed.damage=1", "bodies.humanoid.all_legs=prone"]
    assert small.with_changes(felt).warnings == ()
