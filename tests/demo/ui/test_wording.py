"""Tooltips are in English, and leave no rule out."""

import re

import pytest
from random_passives import random_open_scenario

import affray
from affray.demo.ui import consequences, wording
from affray.demo.ui.formulas import formula_words

CODE = re.compile(r"[_<>={}]|\b(self|other|bearer)\.\w|\w\(|None")
PASSIVES = """
    pack_tactics charge bloodied_fury stone_skin steady_nerves shield_wall banner dread searing_heat sneak_attack
    life_steal knockback rampage thorns regeneration bulwark indomitable last_stand death_burst
"""


def told(scenario):
    return {
        **{name: wording.passive_words(scenario, each) for name, each in scenario.passives.items()},
        **{name: wording.ability_words(scenario, name) for name in scenario.abilities},
        **{name: wording.technique_words(scenario, name, "unarmed") for name in scenario.techniques},
        **{name: consequences.condition_words(scenario, name) for name in scenario.conditions},
    }


@pytest.fixture(scope="module")
def stock():
    changes = {"creatures.reaver.passives": PASSIVES.split(), "creatures.reaver.abilities": ["ward", "cinder_breath"]}
    return told(affray.Battle(affray.load("duel").with_changes(changes), 1).scenario)


def test_each_stock_entry_says_what_it_does_without_code(stock):
    assert {name: text for name, text in stock.items() if not text or CODE.search(text)} == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pommel_strike", "An attack with bare hands."),
        ("death_burst", "When it falls: everyone within 10 ft takes 3d6 fire damage, halved by a Reflex save"),
        ("regeneration", "Only if its HP is under its full HP and it is not burning."),
        ("shield_wall", "+X AC (X is the number of allies within 5 ft of it, up to 2)."),
        ("last_stand", "Once a battle."),
        ("cinder_breath", "Covers a cone 15 ft long. A Reflex save of DC 13 lessens it."),
        ("paralyzed", "cannot act"),
    ],
)
def test_stock_words(stock, name, text):
    assert text in stock[name]


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("not melee or not other.acted", "the attack is not in melee or the other has not had a turn"),
        ("enemies_near(self, 5) >= 12", "the number of enemies within 5 ft of it is at least 12"),
        ("2*(distance <= 5)-1", "+1 if the other is within 5 ft, or else −1"),
        ("self.counter(melee) > 1d6", "its count of melee is over 1d6"),
    ],
)
def test_formulas(formula, text):
    assert formula_words(formula) == text


@pytest.mark.parametrize("seed", range(12))
def test_any_entry_can_be_told(seed):
    texts = told(affray.Battle(random_open_scenario(seed), 1).scenario).values()
    assert not [text for text in texts if re.search(r"[_{}]|\bself\b|None", text)]


def test_a_reaction_at_a_moment_says_what_it_does(player, arena):
    spite = {"on": "turn_start", "cost": 1, "effects": [{"temporary_hp": 4}]}
    player.open(arena({"passives": ["spite"]}, passives={"spite": spite}), "us")
    while not isinstance(player.battle.decision, affray.Question):
        player.press("return")
        player.wait()
    player.hover("Spite")
    assert "it gets 4 temporary HP" in player.tip
