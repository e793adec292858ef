"""Rules, teams and stat blocks, before they become HTML."""

from typing import Annotated

import pytest

import affray
from affray import spec
from affray._batch.report.blocks import Code, Folded, Items, StatBlock, Table
from affray._batch.report.foundations import foundations
from affray._batch.report.wording import Wording
from affray._odds.sheets import sheets
from affray._spec.model import about
from affray._spec.values import Bonus, Flag, feet

WYRM = {
    "weapons": {
        "fangs": {
            "damage": "2d10+6",
            "damage_ability": "none",
            "damage_type": "piercing",
            "extra_damage": {"fire": "1d6"},
            "to_hit": 10,
            "reach": 10,
            "on_hit": [{"save": "fortitude", "dc": 13, "condition": "poisoned", "rounds": 2}],
        }
    },
    "abilities": {
        "breath": {
            "recharge": 5,
            "area": {"shape": "cone", "size": 30, "save": "reflex", "dc": 17},
            "damage": "16d6",
            "damage_type": "fire",
        },
        "call": {"effects": [{"summon": "rat"}]},
    },
    "creatures": {
        "wyrm": {
            "size": "large",
            "hp": "17d10+85",
            "ac": 18,
            "fly": 80,
            "will": 4,
            "resist": {"cold": "half"},
            "multiattack": ["fangs", "fangs"],
            "abilities": ["breath", "call"],
            "passives": ["banner"],
        },
        "unfielded": {"hp": 1},
    },
    "teams": {"lair": {"units": {"wyrm": [{"name": "Ash", "current_hp": 90}]}}, "town": {"units": {"guard": 3}}},
}


def blocks(scenario, sort, **options):
    found = foundations(affray.simulate(scenario, 1, seed=1, **options)._origin)
    return [each for each in found if isinstance(each, sort)]


def lines_of(block):
    return {label: text for _, lines in block.parts for label, text in lines}


def test_a_stat_block_reads_as_a_printed_one():
    wyrm, guard, rat = blocks(affray.Scenario.from_dict(WYRM), StatBlock)
    assert (wyrm.subtitle, guard.name) == ("large creature; 1 in lair: Ash", "guard") and "summoned" in rat.subtitle
    assert lines_of(wyrm).items() >= {
        ("AC", "18"),
        ("HP", "178 (17d10+85)"),
        ("Speed", "30 ft, fly 80 ft"),
        ("Saves", "Fortitude +0, Reflex +0, Will +4"),
        ("Resist", "cold half"),
        ("Multiattack.", "2 × fangs"),
        ("banner.", "aura 15 ft; saves +1; to hit +1"),
        ("breath.", "1 AP; 30 ft cone, DC 17 reflex save; recharge 5–6; 56 (16d6) fire damage"),
        (
            "fangs.",
            "+10 to hit, reach 10 ft, 17 (2d10+6) piercing plus 3 (1d6) fire damage; "
            "on a hit, DC 13 fortitude save or poisoned, for 2 rounds",
        ),
    }


@pytest.mark.parametrize("name", sorted(set(affray.bundled_scenarios()) - {"army"}))
def test_the_numbers_are_those_of_the_battle(name):
    scenario = affray.load(name)
    shown = {block.name: lines_of(block) for block in blocks(scenario, StatBlock)}
    for kind, sheet in sheets(scenario).items():
        if kind in shown:
            assert int(shown[kind]["AC"].split()[0]) == sum(amount for _, amount in sheet.ac)
            for attack in sheet.attacks:
                if attack.to_hit and (text := shown[kind].get(f"{attack.name}.")):
                    assert attack.damage.split()[0] in text
                    assert text.startswith(f"{attack.to_hit[0]:+} to hit")
    assert shown.keys() >= {each.kind for each in affray.Battle(scenario, 1).creatures()}


def test_a_key_that_is_added_later_is_shown():
    class Later(spec.Creature):
        burrow: Annotated[int, feet(0, 100)] = about(0, "Its speed through earth.")
        luck: Bonus = about(0, "Added to everything.")
        mythic: Flag = about(False, "It rises again.")

    wording = Wording()
    assert wording.phrase(Later(hp=1, burrow=20, luck=2, mythic=True), ["hp"]) == "burrow 20 ft; luck +2; mythic"
    assert ("mythic", "It rises again.") in wording.terms


def test_the_conditions_that_are_named_are_explained():
    conditions = dict(blocks(affray.Scenario.from_dict(WYRM), Items)[-1].lines)
    assert conditions["poisoned"] == "advantage -1" and "blessed" not in conditions


def test_rules_that_differ_are_marked(brawl):
    changed = brawl.with_changes({"rules.wounds": False, "rules.reachable.small.huge": ["head"], "rules.fog": False})
    rules = blocks(changed, Table)[1]
    assert [rules.rows[index][:3] for index in rules.marked] == [
        ("wounds", "no", "yes"),
        ("reachable", "small on huge: head", "the stock table"),
    ]
    assert len(rules.rows) == len(spec.Rules.model_fields) - 1 and not blocks(brawl, Table)[1].marked


def test_ais_overrides_and_warnings_are_those_of_the_run(brawl):
    scenario = brawl.with_changes({"teams.red.ai": "human", "creatures.thug.strength": 19})
    with pytest.warns(UserWarning, match="human"):
        found = blocks(scenario, Table | Code | Items, ai={"blue": "random"})
    overrides, warnings, teams = found[:3]
    assert overrides.text == "--set teams.red.ai=human\n--set creatures.thug.strength=19"
    assert [text for _, text in warnings.lines][:-1] == list(scenario.warnings) != [] and "human" in warnings.lines[-1][
        1
    ]
    assert [row[:3] for row in teams.rows] == [("red", "tactical", "3 × thug"), ("blue", "random", "3 × thug")]


def test_many_stat_blocks_are_folded_and_none_is_left_out():
    kinds = {f"kind {number}": {"hp": 5} for number in range(30)}
    teams = {team: {"units": dict.fromkeys(kinds, 1)} for team in "ab"}
    folded = blocks(affray.Scenario(creatures=kinds, teams=teams), Folded)[0]
    assert [block.name for block in folded.blocks] == list(kinds)


def test_with_ability_saves_there_are_six(brawl):
    saves = {"creatures.thug.constitution": 2, "creatures.thug.saves": {"wisdom": 5}}
    [six] = blocks(brawl.with_changes(saves | {"rules.ability_saves": True}), StatBlock)
    [three] = blocks(brawl.with_changes(saves), StatBlock)
    assert lines_of(six)["Saves"] == "Str +0, Dex +0, Con +2, Int +0, Wis +5, Cha +0"
    assert lines_of(three)["Saves"] == "Fortitude +0, Reflex +0, Will +0, Wis +5"


def test_a_kind_s_name_is_not_repeated_in_its_own_attacks(brawl):
    changes = {"weapons.thug_boot.damage": "1d4", "creatures.thug.multiattack": ["thug_boot", "cudgel"]}
    [thug] = blocks(brawl.with_changes(changes), StatBlock)
    assert lines_of(thug)["Multiattack."] == "boot, cudgel" and "boot." in lines_of(thug)
