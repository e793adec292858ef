"""Each recipe of the manual, and each stock passive and ability, loads cleanly and tells in a battle."""

import re
import tomllib
from pathlib import Path

import pytest

import affray
from affray._scenario import stock

PAGE = (Path(__file__).parents[2] / "docs" / "passives.md").read_text("utf-8")
RECIPES = [tomllib.loads(block) for block in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)]
STOCK = re.findall(r"^\| `(\w+)` \| [^|]* \| `(\w+)` \|$", PAGE.split("## Stock")[1], re.MULTILINE)


def fought(kind, **tables):
    """Three of a kind beside two guards, against a mixed band."""
    ours = {"units": {kind: 3, "guard": 2}, "deploy": [0, 0, 3, 8]}
    theirs = {"units": {"orc": 4, "ghoul": 1, "priest": 1, "mage": 1}, "deploy": [8, 0, 3, 8]}
    fear = {"casting_ability": "intelligence", "abilities": ["scare"], "extends": "mage"}
    scare = {"target": "enemy", "range": 60, "effects": [{"save": "will", "dc": 14, "condition": "paralyzed"}]}
    data = {"map": {"width": 11, "height": 8}, "teams": {"ours": ours, "theirs": theirs}, **tables}
    data["creatures"] = data["creatures"] | {"mage": fear}
    data["abilities"] = data.get("abilities", {}) | {"scare": scare}
    scenario = affray.Scenario.from_dict(data)
    assert scenario.warnings == ()
    return affray.simulate(scenario, 60, seed=1, workers=1)


def course_of(totals):
    return totals.actions, [kind.damage_taken for team in totals.teams.values() for kind in team.kinds.values()]


@pytest.mark.parametrize(
    "recipe", RECIPES, ids=lambda recipe: next(iter(recipe.get("passives") or recipe["abilities"]))
)
def test_a_recipe_tells(recipe):
    plain = {"hp": 30, "strength": 3, "proficiency": 2, "weapons": ["longsword"]}
    own = {key: list(recipe.get(key, ())) for key in ("passives", "abilities")}
    hero = plain | own | recipe.get("creatures", {}).get("hero", {})
    totals = fought("hero", **recipe | {"creatures": {"hero": hero}})
    assert course_of(totals) != course_of(fought("hero", creatures={"hero": plain}))
    triggered = [name for name, entry in recipe.get("passives", {}).items() if "on" in entry]
    assert set(triggered + own["abilities"]) <= set(totals.teams["ours"].kinds["hero"].uses)


def test_the_page_lists_the_stock_passives():
    assert set(stock.tables("passives")) <= {name for name, _ in STOCK}


@pytest.mark.parametrize(("name", "kind"), STOCK)
def test_a_stock_rule_tells_on_its_creature(name, kind):
    entry = stock.tables("creatures")[kind]
    [key] = [key for key in ("passives", "abilities", "multiattack") if name in entry.get(key, ())]
    without = entry | {key: [each for each in entry[key] if each != name]}
    assert course_of(fought("it", creatures={"it": entry})) != course_of(fought("it", creatures={"it": without}))
