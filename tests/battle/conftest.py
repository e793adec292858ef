import pytest

import affray
from affray._battle.scripting import scripted_start

YARD = {
    "name": "The yard",
    "map": {"rows": ["..........", "..........", "....#.....", "..........", ".:......~.", ".........."]},
    "weapons": {
        "blade": {"damage": "1d8", "damage_type": "slashing"},
        "gun": {"kind": "shoot", "damage": "1d6", "range": 20, "capacity": 2, "ammunition": 3},
    },
    "abilities": {"mend": {"heal": "1d4", "target": "ally", "uses": 2}},
    "creatures": {
        "hero": {
            "hp": 40,
            "strength": 2,
            "proficiency": 3,
            "weapons": ["blade", "gun", "grenade"],
            "techniques": ["lacerate"],
            "abilities": ["mend"],
            "meta": {"sprite": "hero.png", "tint": "none"},
        },
        "thug": {"hp": 20, "armor": 2, "soak": 1, "resist": {"fire": 5}, "weapons": ["blade"]},
    },
    "teams": {
        "red": {"units": {"hero": [{"name": "Mira", "at": [1, 1], "meta": {"tint": "red"}}]}},
        "blue": {"ai": "brute", "units": {"thug": [[2, 1], [8, 1]]}},
    },
}


@pytest.fixture(scope="session")
def yard():
    return affray.Scenario.from_dict(YARD)


@pytest.fixture
def battle(yard):
    """Mira's first turn, beside thug 1, with thug 2 far off. Both teams are human, and events are kept."""
    battle = scripted_start(yard, [20, 10, 5], humans=["red", "blue"], events=True)
    battle.advance()
    battle.drain()
    return battle


@pytest.fixture(scope="session", params=[name for name in affray.bundled_scenarios() if name != "army"])
def bundled(request):
    return affray.load(request.param)
