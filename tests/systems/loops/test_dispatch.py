"""A battle can pass from one loop to another at any call, and none of them may leave a trace."""

import pytest

import affray
from affray import Battle, Scenario, spec

CHANGES = {
    "a large creature": lambda battle: battle.spawn("ogre", "b"),
    "a crowd": lambda battle: [battle.spawn("goblin", "b") for _ in range(30)],
    "a log": lambda battle: setattr(battle, "events", True),
    "a wall": lambda battle: battle.set_terrain(
        [(12, y) for y in range(12) if battle.creature_at((12, y)) is None], "#"
    ),
}


def skirmish(count):
    teams = {"a": {"units": {"guard": count, "archer": 2}}, "b": {"units": {"orc": count, "goblin": 2}}}
    return Scenario.from_dict({"map": {"width": 26, "height": 16}, "teams": teams})


def tick_to_the_end(battle):
    while not battle.is_over:
        battle.tick()
    return battle.result


@pytest.mark.parametrize("ai", ["tactical", "brute"])
@pytest.mark.parametrize("count", [4, 24])
@pytest.mark.parametrize("change", CHANGES)
def test_a_battle_can_leave_a_specialised_loop(change, count, ai):
    looped = Battle(skirmish(count), 3)
    for team in "ab":
        looped.set_ai(team, ai)
    ticked = looped.clone()
    looped._engine.advance(12 * count)
    while ticked.digest != looped.digest and not ticked.is_over:
        ticked.tick()
    assert ticked.digest == looped.digest and not looped.is_over
    for battle in (looped, ticked):
        CHANGES[change](battle)
    assert looped.run() == tick_to_the_end(ticked)


def test_clones_that_gain_different_kinds_do_not_share_what_the_ai_knows_of_them():
    """Their strikes have the same rows in different tables, and they use one workspace."""

    def joined_by(battle, strength):
        entry = spec.Creature(hp=80, strength=strength, weapons=("greataxe",), techniques=("cleave", "lacerate"))
        battle.spawn("stranger", "a", entry=entry)
        return battle.run()

    for seed in range(8):
        shared = Battle(skirmish(3), seed)
        for strength in (-4, 9):
            alone = Battle(Scenario.from_dict(shared.scenario.to_dict() | {"name": "Compiled afresh"}), seed)
            assert joined_by(shared.clone(), strength).digest == joined_by(alone, strength).digest


def test_a_batch_sets_up_as_a_battle_does():
    for count in (4, 24):
        scenario = skirmish(count)
        assert (
            affray.simulate(scenario, 3, seed=5).digest
            == affray.simulate(scenario, 3, seed=5, setup=nothing, workers=1).digest
        )


def nothing(battle):
    """With a setup, each battle of a batch is an ordinary Battle."""
