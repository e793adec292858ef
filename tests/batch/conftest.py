import pytest

import affray


@pytest.fixture
def wager():
    """Makes a scenario whose win rate is known exactly.

    Red's archer has one shot, which kills if it hits; blue cannot hurt it, and wins by lasting the round. So red wins
    with the chance (21 + to_hit - ac) / 20, held between 5% and 95%.
    """

    def make(to_hit=0, ac=11, red="red", blue="blue", **more):
        return affray.Scenario.from_dict(
            {
                "name": "Wager",
                "map": {"rows": ".~~~."},
                "weapons": {"dart": {"kind": "shoot", "damage": "1d4+1", "to_hit": to_hit, "range": 60}},
                "creatures": {
                    "archer": {"hp": 10, "speed": 0, "action_points": 1, "weapons": ["dart"]},
                    "mark": {"hp": 1, "speed": 0, "ac": ac},
                },
                "teams": {
                    red: {"ai": "brute", "units": {"archer": [{"name": "Tell", "at": [0, 0]}]}},
                    blue: {"ai": "brute", "units": {"mark": [[4, 0]]}, "goal": {"survive": 1}},
                },
                **more,
            }
        )

    return make


@pytest.fixture
def brawl():
    """Three against three of one kind."""
    return affray.Scenario.from_dict(
        {
            "name": "Brawl",
            "map": {"width": 8, "height": 6},
            "weapons": {"cudgel": {"damage": "1d6"}},
            "creatures": {"thug": {"hp": 12, "proficiency": 2, "weapons": ["cudgel"]}},
            "teams": {team: {"ai": "brute", "units": {"thug": 3}} for team in ("red", "blue")},
        }
    )
