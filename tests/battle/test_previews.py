import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

import affray
from affray import Action, AffrayError, Battle, Group, Question
from affray._battle.scripting import rolling


def test_a_combatant_is_live_and_complete(battle):
    mira = battle.creature("MIRA")
    assert (mira.id, mira.name, mira.label, mira.team, mira.kind) == (0, "Mira", "Mira", "red", "hero")
    assert mira.meta == {"sprite": "hero.png", "tint": "red"}
    assert (mira.cells, mira.initiative, mira.action_points, mira.movement) == (((1, 1),), 20, 3, 30)
    assert [(each.name, each.cost, each.push_cost, each.weapons) for each in mira.techniques] == [
        ("lacerate", 2, 1, ("blade",))
    ]
    battle.damage(mira, 4, part="head")
    battle.apply_condition(mira, "Off Guard", value=3, rounds=2)
    assert (mira.hp, mira.ac) == (36, 7)
    assert [(part.zone, part.hp, part.max_hp) for part in mira.parts if part.name == "head"] == [("head", 2, 6)]
    assert [(each.name, each.value, each.flat_check) for each in mira.conditions] == [("off_guard", 3, None)]
    assert mira == battle.creature_at((1, 1)) == battle.creatures("red")[0] != battle.clone().creature(0)
    assert (battle.creature(1).label, battle.creature_at((0, 0)), battle.distance(0, 2)) == ("thug 1", None, 35)


@pytest.mark.parametrize("who", [-1, 3, True, 1.0, None, "Mirra"])
def test_an_unknown_creature_is_refused(battle, who):
    with pytest.raises(AffrayError):
        battle.creature(who)


def test_columns_agree_with_the_creatures(bundled):
    battle = Battle(bundled, 1)
    for _ in range(30):
        battle.tick()
    columns, teams = battle.columns(), [*(team.name for team in battle.teams), None]
    for each in battle.creatures():
        at = each.id
        assert (columns.x[at], columns.y[at]) == (each.cell or (-1, -1))
        assert (teams[columns.team[at]], columns.kinds[columns.kind[at]]) == (each.team, each.kind)
        assert (columns.SIZES[columns.size[at]], columns.STATUSES[columns.status[at]]) == (each.size, each.status)
        assert (columns.hp[at], columns.max_hp[at]) == (each.hp, each.max_hp)
        assert each.status != "active" or each.is_open or all(battle.creature_at(cell) == each for cell in each.cells)
    assert {(x, y) for y, x in np.argwhere(battle.terrain() != bundled.map.to_array())} <= battle.hazards().keys()


def test_the_initiative_order(battle):
    order = (Group(20, "red", (0,), True), Group(10, "blue", (1,), False), Group(5, "blue", (2,), False))
    assert battle.initiative_order() == order


def test_reachable_cells_are_the_legal_moves(battle):
    reachable = battle.reachable(0)
    cells = [(x, y) for x in range(10) for y in range(6)]
    assert reachable.keys() == {cell for cell in cells if battle.why_not(0, Action.move(cell)) is None}
    assert (reachable[0, 0], reachable[1, 4], reachable[7, 1]) == (5, 20, 30)
    assert {action.cell for action in battle.legal_actions(0, moves=True) if action.verb == "move"} == reachable.keys()


def test_a_move_follows_its_preview(battle):
    battle.remove(1)
    path, cost = battle.path(0, (5, 3)), battle.reachable(0)[5, 3]
    battle.act(0, Action.move((5, 3)))
    assert [list(event.path) for event in battle.drain() if isinstance(event, affray.events.Moved)] == [path]
    assert battle.creature(0).movement == 30 - cost
    assert battle.path(0, (0, 0)) == []


def test_threatened_cells(battle):
    around = {(x, y) for x in (1, 2, 3) for y in (0, 1, 2)} - {(2, 1)}
    assert battle.threatened(1) == around
    assert battle.danger(0) == around | battle.threatened(2)
    battle.remove(1)
    assert battle.threatened(1) == set()


def test_an_area_is_previewed(battle):
    throw = Action.attack((7, 1), "grenade")
    area = battle.area(0, throw)
    assert area.creatures == (2,)
    with rolling(battle, 1000, 1, 1, 1, 1):
        battle.act(0, throw)
    assert [event.cells for event in battle.drain() if isinstance(event, affray.events.AreaCovered)] == [area.cells]
    assert battle.area(0, Action.attack(1)).cells == ()


def test_reachable_parts_are_the_legal_called_shots(battle):
    battle.remove(1)
    ogre = battle.spawn("ogre", "blue", (2, 0))
    names = [name for part in ogre.parts for name in (part.name, *part.details)]
    legal = tuple(name for name in names if battle.why_not(0, Action.attack(ogre, part=name)) is None)
    assert battle.reachable_parts(0, Action.attack(ogre)) == legal
    assert "left_leg" in legal and "head" not in legal
    assert battle.reachable_parts(0, Action.attack(ogre, "gun")) == tuple(names)


def test_costs(battle):
    lacerate, pushed = (Action.attack(2, technique="lacerate", push=push) for push in (False, True))
    assert [battle.cost(0, action) for action in (lacerate, pushed, Action.move((0, 0)), Action.dash())] == [2, 1, 0, 1]


def test_listed_and_suggested_actions_are_legal_and_asking_changes_nothing(bundled):
    battle, choice = Battle(bundled, 2, humans=bundled.teams, ask_reactions=True), random.Random(2).choice
    for _ in range(60):
        if (decision := battle.advance()) is None:
            break
        creature = decision.creature if isinstance(decision, Question) else choice(decision.creatures)
        scene, digest = battle.scene(), battle.digest
        suggested = [battle.suggest(creature, ai) for ai in ("tactical", "brute", "random")]
        actions = [*battle.legal_actions(creature), *filter(None, suggested)]
        for action in actions:
            assert battle.why_not(creature, action) is None
            assert battle.decode(creature, battle.encode(creature, action)) == action
            battle.path(creature, action), battle.area(creature, action), str(action)
        assert (battle.scene(), battle.digest) == (scene, digest)
        battle.act(creature, choice([choice(actions), suggested[0] or actions[0]]))


def test_the_encoding_is_pinned(battle):
    actions = [Action.end_turn(), Action.move((3, 4)), Action.attack(1, "blade", part="head")]
    assert [battle.encode(0, action) for action in actions] == CODES
    for code in (0, -1, 2**63, CODES[0] + 1, CODES[2] + (900 << 7), CODES[2] + (50 << 37)):
        with pytest.raises(AffrayError):
            battle.decode(0, code)


CODES = [1 | 1 << 3, 1 | 2 << 3 | 2 << 35 | (4 * 4096 + 3) << 37, 1 | 7 << 3 | 1 << 7 | 8 << 25 | 1 << 35 | 1 << 37]


def test_a_name_does_for_a_target_everywhere(battle):
    grub, pal = battle.spawn("thug", "blue", (1, 2), name="Grub"), battle.spawn("thug", "red", (0, 1), name="Pal")
    far = battle.spawn("thug", "blue", (6, 3), name="Far Away")
    pairs = [
        (Action.attack("grub", part="head"), Action.attack(grub, part="head")),
        (Action.attack("far-away", "grenade"), Action.attack(far, "grenade")),
        (Action.approach("Far Away"), Action.approach(far)),
        (Action.use("mend", "Pal"), Action.use("mend", pal)),
    ]
    battle.damage(pal, 5)
    for named, numbered in pairs:
        for ask in (battle.why_not, battle.cost, battle.path, battle.area, battle.reachable_parts, battle.encode):
            assert ask("Mira", named) == ask(0, numbered)
        if battle.why_not(0, named) is None:
            assert replace(battle.odds(0, named), action="") == replace(battle.odds(0, numbered), action="")
            first, second = battle.clone(), battle.clone()
            first.act(0, named), second.act(0, numbered)
            assert first.digest == second.digest != battle.digest
    assert str(Action.attack("Grub")) == "attack Grub"


def test_a_wrong_name_for_a_target_is_explained(battle):
    assert 'no unit is named "Mirra"; did you mean "Mira"' in battle.why_not(0, Action.attack("Mirra"))
    assert battle.why_not(0, Action.attack("Mira")) == battle.why_not(0, Action.attack(0))
    battle.spawn("thug", "blue", meta={"nameless": True})
    assert "no unit is named" in battle.why_not(0, Action.approach(""))


def splash_range(yard, side=12, extras=0):
    """Mira has a flask, and a huge ogre named Lump stands on (4, 0) to (6, 2)."""
    changes = {
        "map": {"width": side, "height": side},
        "weapons.flask": {"kind": "fling", "damage": 4, "area": {"type": "splash", "damage": 1}, "range": 30},
        "creatures.hero.weapons": ["flask", "grenade", "gun"],
        "creatures.hero.techniques": [],
        "creatures.lump": {"hp": 50, "size": "huge"},
        "teams.blue.units": ({"thug": extras} if extras else {}) | {"lump": [{"name": "Lump", "at": [4, 0]}]},
        "teams.red.deploy": [0, 0, 2, 2],
    }
    battle = Battle(yard.with_changes(changes), 1, humans=["red", "blue"])
    while 0 not in (turn := battle.advance()).creatures:
        battle.act(turn.creatures[0], Action.end_turn())
    return battle


@pytest.mark.parametrize(("side", "extras"), [(12, 0), (1000, 70)])
def test_the_square_picked_on_a_large_target_counts_and_is_encoded(yard, side, extras):
    battle = splash_range(yard, side, extras)
    lump = battle.creature("Lump")
    actions = [Action.attack(lump, "flask", cell=cell) for cell in (None, *lump.cells)]
    assert len({battle.area(0, action).cells for action in actions[1:]}) == 9
    assert [battle.why_not(0, action) for action in actions] == [None] * 10
    actions += [Action.attack(lump, weapon, cell=(5, 1)) for weapon in ("grenade", "gun")]
    assert [battle.decode(0, battle.encode(0, action)) for action in actions] == actions
    assert battle.why_not(0, Action.attack("Lump", "flask", cell=(3, 0))) == "Lump is not on that cell"
    assert str(Action.attack("Lump", cell=[5, 1])) == "attack Lump at (5, 1)"
    with pytest.raises(AffrayError, match="a cell already"):
        Action.attack((4, 0), cell=(5, 1))


def test_the_code_of_a_square_is_pinned_and_outlasts_the_moment(yard):
    battle, action = splash_range(yard), Action.attack(1, "flask", cell=(5, 2))
    code = battle.encode(0, action)
    assert (code >> 35 & 3, code >> 37) == (3, 2 * 12 + 5 + 2 * 144)
    battle.place("Lump", (8, 8))
    assert battle.decode(0, code) == action
    with pytest.raises(AffrayError, match="not the code"):
        battle.decode(0, code + (144 << 37))


def test_actions_are_plain_and_readable():
    action = Action.attack(np.int64(3), "long_bow", technique="aimed_shot", part="left_arm", push=True)
    assert str(action) == "attack creature 3 in the left arm with long bow, using Aimed Shot, Pushed"
    assert repr(Action.move(np.array([1, 2]))) == "Action('move', cell=(1, 2))"
    assert {pickle.loads(pickle.dumps(action))} == {action}
    for make in (lambda: Action.move("ab"), lambda: Action.move((1.5, 2)), lambda: Action.attack(1.5)):
        with pytest.raises(AffrayError):
            make()
