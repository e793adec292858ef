"""Who would react, what cover a cell gives, and a search that is made ahead of its turn."""

import time

import pytest

import affray
from affray import Action, Battle


def yard(foes, hero=(), **more):
    creatures = {
        "hero": {"hp": 500, "dexterity": 30, "weapons": ["longsword"], **dict(hero)},
        "sentry": {"hp": 50, "weapons": ["rifle"], "techniques": ["overwatch"]},
    }
    teams = {"us": {"ai": "human", "units": {"hero": [[2, 2]]}}, "them": {"units": foes}}
    table = {"map": {"width": 14, "height": 6}, "creatures": creatures, "teams": teams, **more}
    battle = Battle(affray.Scenario.from_dict(table), 1, events=True)
    battle.advance()
    return battle


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_provokes_names_each_enemy_with_its_trigger_and_changes_nothing(grid):
    battle = yard({"guard": [[1, 2]], "pikeman": [[9, 2]], "sentry": [[13, 5]]}, rules={"grid": grid})
    battle.on("attack_roll")(lambda moment: pytest.fail("a rule was called"))
    battle.drain()
    digest = battle.digest
    assert battle.provokes(0, Action.move((8, 2))) == {1: "provoked", 2: "moves_in_reach", 3: "moves_in_range"}
    assert battle.provokes(0, Action.attack(1, "unarmed")) == {1: "provoked"}
    assert battle.provokes(0, Action.attack(1)) == battle.provokes(0, Action.step((3, 2))) == {}
    assert battle.digest == digest and not battle.drain() and not battle.can_undo
    with pytest.raises(affray.IllegalAction):
        battle.provokes(0, Action.move((13, 0)))


def test_a_hidden_sentry_is_not_given_away():
    seen, hidden = (yard({"sentry": [[13, 2]]}, {"sight": feet}, rules={"fog": True}) for feet in (100, 10))
    assert seen.provokes(0, Action.move((3, 2))) == {1: "moves_in_range"}
    assert hidden.provokes(0, Action.move((3, 2))) == {}


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_cover_is_what_the_attackers_odds_would_meet(grid):
    rows = ["." * 14, "." * 14, ".....o........", "." * 14, "." * 14, "." * 14]
    battle = yard({"sentry": [[12, 2]]}, map={"rows": rows}, rules={"grid": grid}, objects={"barricade": [[5, 4]]})
    found = set()
    for cell in battle.reachable(0):
        there = battle.clone()
        there.place(0, cell)
        found.add(cover := battle.cover(0, 1, origin=cell))
        assert (
            cover == there.cover(0, 1) == there.odds(1, Action.attack(0), origin=(12, 2)).ac_modifiers.get("cover", 0)
        )
    assert found == {0, 2, 4}
    with pytest.raises(affray.AffrayError):
        battle.cover(0, 1, origin=(5, 4))


def think(battle):
    """Whether there was anything to think about."""
    had_to = battle.ponder()
    while battle.ponder():
        time.sleep(0)
    return had_to


@pytest.mark.parametrize(("name", "has_world"), [("duel", False), ("dragon", True), ("delve", False)])
def test_pondering_changes_nothing(name, has_world):
    pondered, plain = battles = [Battle(affray.load(name, {"rules.max_rounds": 4}), 1) for _ in range(2)]
    for battle in battles:
        battle.set_ai(battle.teams[0].name, "search:24")
    if has_world:
        with pondered.world():
            pass
    thoughts = 0
    while not pondered.is_over:
        thoughts += think(pondered)
        pondered.tick()
        plain.tick()
        assert pondered.digest == plain.digest and (not thoughts or pondered._engine.thought.was_used)
    assert thoughts >= 3 and not pondered.ponder()


def test_a_thought_about_another_state_is_dropped():
    pondered, plain = battles = [Battle("dragon", 1) for _ in range(2)]
    for battle in battles:
        battle.set_ai("heroes", "search")
    while not think(pondered):
        pondered.tick()
        plain.tick()
    for battle in battles:
        battle.reseed(7)
    assert think(pondered)
    for battle in battles:
        battle.set_ai("heroes", "search:200")
    assert pondered.run() == plain.run()


def test_without_a_search_there_is_nothing_to_ponder():
    assert not Battle("duel", 1).ponder()
