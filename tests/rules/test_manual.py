import re
import tomllib
from pathlib import Path

import pytest

from affray import Battle, Scenario

PAGES = sorted((Path(__file__).parents[2] / "docs" / "rules").glob("*.md"))
TEXT = "".join(page.read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("block", re.findall(r"```toml\n(.*?)```", TEXT, re.DOTALL), ids=lambda block: block[:20])
def test_its_scenarios_play(block):
    scenario = Scenario.from_dict(tomllib.loads(block))
    assert scenario.warnings == ()
    assert Battle(scenario, 1).run().reason == "last_standing"


@pytest.mark.parametrize("section", ["techniques", "conditions", "bodies"])
def test_it_has_a_row_for_each_stock_entry(section):
    stock = tomllib.loads((PAGES[0].parents[2] / "affray" / "_stock" / f"{section}.toml").read_text(encoding="utf-8"))
    headings = "".join(re.findall(r"^\|[^|]*", TEXT, re.MULTILINE))
    assert [name for name in stock[section] if f"`{name}`" not in headings] == []


def test_the_contributors_sample_test_passes(fight):
    [block] = re.findall(r"```py\n(.*?)```", (PAGES[0].parents[1] / "contributing.md").read_text("utf-8"), re.DOTALL)
    sample = {}
    exec(block, sample)
    sample["test_a_frail_creature_takes_more"](fight)
