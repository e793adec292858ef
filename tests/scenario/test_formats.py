"""A scenario file of each released format is still read, and means what it did."""

from pathlib import Path

import affray

FIXTURES = Path(__file__).parent / "fixtures"


def test_format_1():
    scenario = affray.load(FIXTURES / "format1.toml")
    assert scenario.warnings == ()
    assert affray.load(FIXTURES / "format1.json") == scenario
    battle = affray.Battle(scenario, seed=1)
    mira, slug = battle.creature("Mira"), battle.creature_at((7, 3))
    assert (mira.hp, mira.cell, mira.ac, mira.meta) == (8, (0, 2), 12, {"sprite": "pike.png"})
    assert {part.name: part.hp for part in slug.parts} == {"head": 8, "torso": 22}
    assert affray.odds(scenario, "slug", "pikeman", distance=15).rider > 0
    assert battle.run().reason == "last_standing"
