import pytest

import affray
from affray._scenario import files

TEAMS = "\n[teams.a]\n[teams.b]\n"


def test_extends_merges_tables_and_replaces_the_rest(small):
    base = {"extends": "Hero", "resist": {"fire": 1, "cold": 2}, "meta": {"a": 1}}
    heir = {"Extends": "base", "Armour": 5, "resist": {"Fire": 3, "cold": None}, "techniques": [], "meta": {"A": 2}}
    scenario = small.with_changes({"creatures.heir": heir, "creatures.base": base})
    heir = scenario.creatures["heir"]
    assert (heir.hp, heir.armor, heir.resist, heir.techniques) == (20, 5, {"fire": 3}, ())
    assert heir.meta == {"a": 1, "A": 2}


def test_a_change_reaches_heirs_but_not_ancestors(small):
    scenario = small.with_changes({"creatures.heir.extends": "hero"})
    scenario = scenario.with_changes({"creatures.hero.hp": 9, "creatures.heir.weapons[0]": "maul"})
    assert (scenario.creatures["heir"].hp, scenario.creatures["heir"].weapons) == (9, ("maul",))
    assert scenario.creatures["hero"].weapons == ("blade",)


def test_an_entry_replaces_the_stock_one_unless_it_extends_it(small):
    assert small.with_changes({"weapons.pike": {"damage": 1}}).weapons["pike"].traits == ()
    assert "reach" in small.with_changes({"weapons.pike": {"damage": 1, "extends": "pike"}}).weapons["pike"].traits


def test_bad_extends(small, refused):
    circle = {"weapons.a": {"extends": "b"}, "weapons.b": {"extends": "a"}}
    assert '"a" -> "b" -> "a"' in refused(small.with_changes, circle)
    assert 'did you mean "ogre"?' in refused(small.with_changes, {"creatures.a": {"extends": "orge"}})
    chain = {f"w{n + 1}": {"extends": f"w{n}"} for n in range(40)}
    assert "the limit is 32" in refused(small.with_changes, {"weapons": {"w0": {}, **chain}})


def test_includes_are_relative_and_layered(write):
    write("[weapons.fang]\ndamage = 3\n[rules]\nwounds = false\nmax_rounds = 7", "shared/arms.toml")
    write(
        'include = "arms.toml"\nname = "Beasts"\n[creatures.cat]\nhp = 5\nsoak = 1\n[creatures.dog]\nhp = 8\nsoak = 1',
        "shared/beasts.toml",
    )
    own = '[rules]\nmax_rounds = 9\n[creatures.Cat]\nhp = 6\n[creatures.dog]\nextends = "dog"\nweapons = "fang"'
    scenario = affray.load(write(f'include = ["shared/beasts.toml", "shared/arms.toml"]\n{own}{TEAMS}'))
    assert (scenario.name, scenario.rules.wounds, scenario.rules.max_rounds) == ("", False, 9)
    assert [(each.hp, each.soak) for each in scenario.creatures.values()] == [(6, 0), (8, 1)]
    assert affray.Scenario.from_dict(scenario.to_dict()) == scenario


def test_a_bundled_scenario_can_be_included(write):
    assert affray.load(write('include = "duel"')).teams == affray.load("duel").teams


def test_problems_name_the_file_that_holds_them(write, refused):
    write("[creatures.cat]\nhp = 0\n[weapons.fang]\ndamage = 'x'", "beasts.toml")
    write("include = 'beasts.toml'", "middle.toml")
    message = refused(affray.load, write(f'include = "middle.toml"\n[creatures.dog]\nhp = 0{TEAMS}'))
    for place in ("beasts.toml: creatures.cat.hp", "beasts.toml: weapons.fang", "fight.toml: creatures.dog.hp"):
        assert place in message


def test_bad_includes(write, refused):
    write('include = "fight.toml"', "other.toml")
    assert "fight.toml -> other.toml -> fight.toml" in refused(affray.load, write('include = "other.toml"'))
    assert "include[0]: gone.toml: no such file" in refused(affray.load, write('include = "gone.toml"'))
    assert "only in a file" in refused(affray.Scenario.from_dict, {"include": "other.toml"})
    for n in range(20):
        write(f'include = ["{n + 1}.toml", "{n + 1}.toml"]', f"{n}.toml")
    assert "16 deep" in refused(affray.load, write('include = "0.toml"'))


@pytest.fixture
def house_rules(write, tmp_path, monkeypatch):
    """A bundled set of rules called `house`."""
    write("[rules]\naction_points = 1\nwounds = false", "rules/house.toml")
    monkeypatch.setattr(files, "_RULE_SETS", tmp_path / "rules")


def test_a_set_of_rules_is_only_for_including(house_rules, write, refused):
    assert affray.load(write(f'include = "House"{TEAMS}')).rules.action_points == 1
    scenario = affray.Scenario.from_dict({"include": ["duel", "house"], "rules": {"wounds": True}})
    assert (scenario.rules.action_points, scenario.rules.wounds, len(scenario.teams)) == (1, True, 2)
    assert "house" not in affray.bundled_scenarios()
    assert 'is a set of rules, not a scenario; write one that has include = "house"' in refused(affray.load, "house")
    assert 'did you mean "house"' in refused(affray.Scenario.from_dict, {"include": "huose"})


def test_a_set_of_rules_included_again_undoes_nothing(house_rules, write):
    write('include = "house"\nrules.action_points = 2', "party.toml")
    write('include = "house"', "beasts.toml")
    rules = affray.load(write(f'include = ["party.toml", "beasts.toml"]{TEAMS}')).rules
    assert (rules.action_points, rules.wounds) == (2, False)
