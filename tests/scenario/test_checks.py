import pytest

import affray


def test_all_problems_come_at_once(text, write):
    for clean, typed in [("strength", "strenght"), ('["blade"]', '["balde"]'), ("goblin", "gobin"), ("1d8", "1d0")]:
        text = text.replace(clean, typed)
    path = write(f"nmae = 'x'\n{text}")
    with pytest.raises(affray.ScenarioError) as caught:
        affray.load(path)
    assert {problem.path for problem in caught.value.problems} == {
        ("nmae",),
        ("weapons", "blade", "damage"),
        ("creatures", "hero", "strenght"),
        ("creatures", "hero", "weapons", 0),
        ("teams", "blue", "units", "gobin"),
    }
    assert f'{path}: creatures.hero.weapons[0]: unknown weapon "balde"; did you mean "blade"?' in str(caught.value)


def test_a_broken_entry_does_not_accuse_its_users(small):
    with pytest.raises(affray.ScenarioError) as caught:
        small.with_changes({"weapons.blade.traits": 5})
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"teams.blue": None}, 'only one team, "red"'),
        ({"teams.red.allies": "Blue"}, "nobody would fight"),
        ({"teams.red.allies": "bleu"}, 'did you mean "blue"?'),
        ({"teams": {"Red": {}, "red": {}, "blue": {}}}, 'same name as "Red"'),
        ({"creatures.hero.techniques": "brace"}, 'needs a melee weapon that has the trait "reach"'),
        ({"creatures.hero.techniques": "backbreaker"}, "none of its weapons"),
        ({"creatures.hero.ranks": {"melee_weapons": 1, "martial_arts": 1, "firearms": 4}}, "0 of its 1 melee"),
        ({"creatures.hero.multiattack": ["blade", "grenade"]}, "multiattack[1]"),
        ({"creatures.hero.off_hand": "pike"}, "two-handed"),
        ({"creatures.hero.body": "humaniod"}, '"humanoid"'),
        ({"creatures.hero.armor": "palte"}, '"plate"'),
        ({"creatures.hero.weapon_proficiencies": "marshal"}, '"martial"'),
        ({"weapons.blade.on_hit": {"condition": "dazzed"}}, 'on_hit[0].condition: unknown condition "dazzed"'),
        ({"bodies.humanoid.parts.head.wound": "dizzy"}, "parts.head.wound: unknown condition"),
        ({"teams.red.goal.defeat": "goblin"}, "not a named unit"),
        ({"teams.red.goal.defeat": "zoë 勇者"}, "own side"),
        ({"teams.blue.goal": {"reach": [0, 0, 1, 1], "unit": "Zoë 勇者"}}, "not in this team"),
        ({"teams.blue.units.goblin": [{"name": "G"}, {"name": "g"}], "teams.red.goal.defeat": "G"}, "2 units"),
        ({"teams.red.goal.reach": [5, 0, 2, 2]}, "leaves the 6 by 2 map"),
        ({"teams.red.goal": {"reach": [0, 0, 1, 2], "count": 3}}, "do not fit"),
        ({"objects.goblin": [[4, 0]]}, 'type = "object"'),
        ({"teams.blue.units.goblin": 4_000_000}, "4,000,001 creatures"),
        ({f"teams.t{n}": {} for n in range(31)}, "33 teams"),
        ({f"conditions.c{n}": {} for n in range(320)}, "the limit is 320"),
        ({"weapons.blade.damage_type": [f"t{n}" for n in range(32)]}, "the limit is 32"),
        ({"creatures.hero.multiattack": ["blade"] * 17}, "the limit is 16"),
    ],
)
def test_faults(changes, cause, small, refused):
    assert cause in refused(small.with_changes, changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"teams.blue": None, "rules.victory": "host"},
        {"teams.blue.units": {}},
        {"creatures.hero.techniques": "backbreaker", "creatures.hero.weapons": []},
        {"creatures.hero.ranks.martial_arts": 2},
        {"creatures.hero.size": "gargantuan", "creatures.hero.strength": 10, "map": None},
        {"weapons.blade.damage": "2d8+4", "weapons.blade.damage_ability": "none"},
        {"weapons.blade.traits": ["two handed", "silvered"], "weapons.blade.damage_type": "holy"},
    ],
)
def test_what_is_neither_fault_nor_slip(changes, small):
    assert small.with_changes(changes).warnings == ()


@pytest.mark.parametrize(
    "changes, mistake",
    [
        ({"creatures.hero.strength": 19}, "strength: 19 looks like a score"),
        ({"creatures.hero.dexterity": 8}, "that score's is -1"),
        ({"creatures.hero.defence": 15}, "write ac = 15"),
        ({"creatures.hero.armor": 16}, "write ac = 16"),
        ({"creatures.hero.ac": 2}, "is the whole AC"),
        ({"weapons.blade.damage": "2d8+4"}, "Strength +2 is added on top of the 2d8+4"),
        ({"creatures.hero.speed": 6}, "for 6 cells write 30"),
        ({"weapons.blade.traits": ["two-handed", "raech"]}, 'did you mean "reach"?'),
        ({"weapons.blade.damage_type": "slahsing"}, 'did you mean "slashing"?'),
        ({"creatures.hero.resist.frie": 5}, 'did you mean "fire"?'),
        ({"creatures.hero.immune": "poisened"}, 'did you mean "poisoned"?'),
        ({"weapons.blade.range": 30}, "a strike weapon ignores it"),
        ({"weapons.bow": {"kind": "fling", "damage": 1}}, "the increment is 30 ft"),
        ({"weapons.blade.damage": None}, "does nothing"),
        ({"weapons.blade.requires.strength": 3}, "below what the weapon requires"),
        ({"teams.red.goal.survive": 101}, "never comes"),
        ({"teams.red.units.hero[0].current_hp": 21}, "more than its kind's 20"),
    ],
)
def test_likely_mistakes(changes, mistake, small):
    [warning] = small.with_changes(changes).warnings
    assert mistake in warning and "fight.toml" in warning


def test_control_characters_stay_out_of_messages(small, refused):
    message = refused(small.with_changes, {"teams": {"\x1b[2J": {"ai": "\x07\n", "\x1b": 1}}})
    assert all(line.isprintable() for line in message.splitlines()) and "\\x1b[2J" in message


@pytest.mark.parametrize("name", ["<script>", "=1+1", "[bold]", "-", "St. Ives"])
def test_any_text_names_a_team(name):
    scenario = affray.Scenario.from_dict({"teams": {name: {}, "b": {}}})
    assert scenario.with_changes([f'teams."{name}".ai=brute']).teams[name].ai == "brute"


def test_the_default_map_has_room():
    def size(units):
        field = affray.Scenario.from_dict({"teams": {"a": {"units": units}, "b": {}}}).map
        return field.width, field.height

    assert size({"orc": 4}) == (24, 16)
    assert size({"ogre": [[50, 3]]}) == (53, 16)
    width, height = size({"ogre": 1000})
    assert width * height > 7 * 4000
