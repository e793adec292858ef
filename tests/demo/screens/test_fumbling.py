"""Whatever a player does, the game goes on."""

from random import Random

import pygame
import pytest
from pygame import Vector2

import affray

KEYS = [*"1234567aaaabcdeghjklmnoprstuuvwxf=-", "return", "tab", "space", "f1", "f2", "f3"]


def fumble(player, chance):
    spots = [spot for spot in player.window.ui.hotspots if spot.name and spot.name not in ("Menu", "Save")]
    cells = [creature.cell for creature in player.battle.creatures(active=True)] or [(0, 0)]
    match chance.randrange(12):
        case 0 | 1 | 2:
            player.press(chance.choice(KEYS))
        case 3 | 4 | 5:
            player.click(Vector2(chance.choice(spots).place.center))
        case 6 | 7 | 8 | 9:
            x, y = chance.choice(cells)
            cell = chance.choice([(x, y), (x + chance.randint(-2, 2), y + chance.randint(-2, 2))])
            if player.screen.board.camera.view.collidepoint(player.pixel(cell)) and not player.screen.shows_result:
                player.click(cell, chance.choice([1, 1, 3]))
        case 10:
            player.post(pygame.MOUSEWHEEL, y=chance.randint(-2, 2))
    player.window.frame(chance.choice([0.05, 0.3, 3]))


@pytest.mark.parametrize("name", [name for name in affray.bundled_scenarios() if name != "army"])
def test_random_input_breaks_nothing_and_the_screen_agrees_with_the_engine(player, name):
    scenario, chance = affray.load(name), Random(name)
    player.open(scenario, tuple(scenario.teams))
    for _ in range(60):
        fumble(player, chance)
    player.screen.playback.animator.skip()
    assert player.screen.playback.animator.scene == player.battle.scene(team=player.screen.playback.side)
