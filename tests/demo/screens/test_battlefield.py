import numpy as np
import pytest
from random_battlefields import battle_of, random_battlefield

import affray
from affray.demo import render

ROWS = [".....#..", "..o..#..", ".....#..", "...#+#..", "........"]
EMBERS = {"embers": {"cells": [[0, 0]], "effects": [{"damage": 1}]}}


@pytest.mark.parametrize("crowd", [0, 300])
def test_cover_hazards_and_open_doors_are_drawn(crowd):
    def battle(rows, **more):
        teams = {
            "us": {"units": {"guard": [[7, 0]]}},
            "them": {"units": {"guard": 1 + crowd}, "deploy": [0, 5, 24, 19]},
        }
        rows = [row.ljust(24, ".") for row in (*rows, *[""] * 19)]
        return affray.Battle(affray.Scenario.from_dict({"map": {"rows": rows}, "teams": teams, **more}), 1)

    plain, full = battle([row.replace("o", ".") for row in ROWS]), battle(ROWS, hazards=EMBERS)
    full.set_open(full.creature_at((4, 3)), True)
    changed = (render(plain, (768, 768)) != render(full, (768, 768))).any(axis=-1)
    middles = changed.reshape(24, 32, 24, 32)[:, 8:24, :, 8:24].any(axis=(1, 3))
    assert np.argwhere(middles).tolist() == [[0, 0], [1, 2], [3, 4]]


def test_a_player_reads_the_ground_and_walks_through_an_open_door(player, arena):
    battle = player.open(arena(foe_at=(7, 0), map={"rows": ROWS}, hazards=EMBERS), "us")
    battle.set_open(battle.creature_at((4, 3)), True)
    player.screen.playback.catch_up()
    player.click((2, 4))
    player.wait()
    player.click((4, 3))
    player.wait()
    assert battle.creature(0).cell == (4, 3) and player.screen.playback.figure_at((4, 3)).id == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_battlefield_can_be_watched(player, seed):
    battle = battle_of(random_battlefield(seed), seed, "tactical")
    playback = player.window.open(battle).playback
    while playback.round < 4 and not playback.ending:
        player.window.frame(2.0)
    while playback.busy:
        playback.update(2.0, paused=True)
    assert playback.hazards == battle.hazards() and np.array_equal(playback.terrain, battle.terrain())
