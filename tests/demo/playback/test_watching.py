import esper
import numpy as np
import pygame
import pytest
from pygame import Vector2

import affray

SKIRMISHES = [name for name in affray.bundled_scenarios() if name != "army"]


@pytest.fixture
def host(arena):
    teams = {"us": {"units": {"guard": 150}}, "them": {"units": {"orc": 100, "ogre": 5}}}
    return arena(map={"width": 150, "height": 90}, teams=teams)


@pytest.mark.parametrize("name", SKIRMISHES)
def test_a_watched_battle_is_the_one_that_the_engine_fights_alone(player, name):
    scenario = affray.load(name, {"rules.max_rounds": 5})
    battle = player.open(scenario)
    player.wait(3.1)
    assert battle.digest == affray.Battle(scenario, 1).run().digest
    assert player.screen.playback.animator.scene == battle.scene()


def test_a_skirmish_runs_through_the_processors_and_an_army_keeps_nothing(player, arena, host):
    worlds = set(esper.list_worlds())
    assert not player.open(host).events and set(esper.list_worlds()) <= worlds
    assert not player.open(arena()).events and set(esper.list_worlds()) - worlds


def test_an_army_is_fought_to_the_end_near_and_far(player, host):
    battle = player.open(host)
    player.hover((75, 45))
    player.post(pygame.MOUSEWHEEL, y=5)
    player.window.frame(1)
    player.press("f")
    player.wait()
    assert battle.digest == affray.Battle(host, 1).run().digest


def test_a_creature_of_an_army_takes_orders(player, host):
    battle = player.open(host, "us")
    creature = player.screen.orders.creature
    goal = max(battle.reachable(creature))
    player.click(goal)
    assert creature.cell == goal


def test_pause_step_undo_and_speed(player, arena):
    battle = player.open(arena())
    player.press("space")
    player.window.frame(9)
    digest, actions = battle.digest, battle.actions
    player.window.frame(9)
    assert battle.digest == digest
    player.press("n")
    player.window.frame(9)
    assert battle.actions == actions + 1
    player.press("u")
    assert battle.digest == digest
    for key in "==-":
        player.press(key)
    player.press("space")
    player.window.frame(9)
    assert player.screen.speed == 2 and battle.actions > actions + 5


def test_the_wheel_zooms_about_the_mouse_and_a_drag_pans_without_a_click(player, arena):
    battle = player.open(arena(foe_at=(12, 3)), "us")
    camera, held = player.screen.board.camera, player.hover((4, 4))
    scale, digest = camera.scale, battle.digest
    player.post(pygame.MOUSEWHEEL, y=2)
    assert camera.scale > scale and player.pixel((4, 4)).distance_to(held) < 3
    dropped = (held[0] + 60, held[1] - 30)
    player.post(pygame.MOUSEBUTTONDOWN, pos=held, button=1)
    player.post(pygame.MOUSEMOTION, pos=dropped)
    player.post(pygame.MOUSEBUTTONUP, pos=dropped, button=1)
    assert player.pixel((4, 4)).distance_to(dropped) < 3 and battle.digest == digest
    player.post(pygame.KEYDOWN, key=pygame.K_RIGHT)
    player.window.frame(0.1)
    assert player.pixel((4, 4)).x < dropped[0] - 50
    player.press("f")
    assert camera.scale == scale


def test_a_replay_plays_to_its_end_and_steps_back(player, arena):
    battle = affray.Battle(arena(foe={"hp": 20}), 1, record=True)
    battle.run()
    playback = player.window.open(battle.replay()).playback
    player.wait()
    assert playback.animator.scene == battle.scene() and not player.sees("Take over")
    while playback.can_undo:
        player.press("u")
    assert playback.animator.scene == battle.replay().start


def test_any_names_and_many_teams_can_be_shown(player, arena):
    names = ["戦士 é", "[bold]<b>", "x" * 200, "Red", *"abcdefgh"]
    scenario = arena(teams={name: {"units": {"hero": [{"name": name}]}} for name in names}, name="y " * 90)
    player.open(scenario, names[0])
    before = pygame.surfarray.array3d(player.window.ui.surface)
    player.hover(Vector2(760, 30))
    player.post(pygame.MOUSEWHEEL, y=-20)
    assert player.tip.startswith("E ")
    assert not np.array_equal(before, pygame.surfarray.array3d(player.window.ui.surface))
