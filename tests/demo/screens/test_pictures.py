import numpy as np
import pytest

import affray
from affray.demo import render
from affray.demo.art import theme
from affray.spec import Map, Scenario, Team


def holds(picture, colour):
    return (np.abs(picture.astype(int) - colour).max(axis=-1) <= 3).any()


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("count", [1, 400], ids=["tokens", "dots"])
def test_each_team_is_drawn_on_its_own_side(grid, count):
    width, height = (8, 4) if count == 1 else (200, 100)
    teams = {
        "west": Team(units={"guard": count}, deploy=(0, 0, width // 4, height)),
        "east": Team(units={"guard": count}, deploy=(width * 3 // 4, 0, width // 4, height)),
    }
    battle = affray.Battle(Scenario(rules={"grid": grid}, map=Map(width=width, height=height), teams=teams), 1)
    picture = render(battle, (600, 300))
    assert (picture.shape, picture.dtype) == ((300, 600, 3), np.uint8)
    halves = np.split(picture, 2, axis=1)
    assert [[holds(half, theme.team_colour(style)) for half in halves] for style in (0, 1)] == [
        [True, False],
        [False, True],
    ]


@pytest.mark.parametrize("name", affray.bundled_scenarios())
def test_a_picture_follows_the_battle_and_leaves_it_alone(name):
    battle = affray.Battle(affray.load(name), 1)
    before, digest = render(battle), battle.digest
    assert battle.digest == digest and np.array_equal(before, render(battle))
    while battle.round < 3 and not battle.is_over:
        battle.tick()
    after = render(battle)
    assert after.shape == before.shape and max(after.shape) <= 1024 and not np.array_equal(before, after)


@pytest.mark.parametrize("size", [(1, 1), (3, 700), (84, 84)])
@pytest.mark.parametrize("name", ["titans", "army"])
def test_any_size_can_be_drawn(name, size):
    assert render(affray.Battle(affray.load(name), 1), size).shape == (size[1], size[0], 3)


@pytest.mark.parametrize("size", [(0, 10), (10, 9000), (1.5, 2), 64, "ab", (1, 2, 3)])
def test_a_bad_size_is_refused(size):
    with pytest.raises(affray.AffrayError, match="a width and a height"):
        render(affray.Battle(affray.load("duel"), 1), size)
