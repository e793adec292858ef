"""The two games among the examples are played to the end, with the mouse and the keys."""

import runpy
from pathlib import Path

import pygame
import pytest
from pygame.event import Event

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def screen(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    pygame.display.init()
    pygame.font.init()
    yield pygame.Surface((1280, 800))
    pygame.display.quit()


def press(game, key):
    game.handle(Event(pygame.KEYDOWN, key=key))


def click(game, cell):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        game.handle(Event(kind, pos=game.view.pixel_of(cell), button=1))


def head_for(game, creature, goal, enemies):
    """Fight whoever is in sight. Otherwise take the next step on the way, and open the door if that is one."""
    battle = game.battle
    if seen := [each for each in battle.creatures(enemies, active=True) if battle.sees(creature, each)]:
        before = battle.digest
        click(game, min(seen, key=lambda each: battle.distance(creature, each)).cell)
        if battle.digest == before:
            press(game, pygame.K_a)
        return
    trial, before = battle.clone(), battle.digest
    for other in trial.creatures(active=True):
        if other.id != creature.id and (other.team or other.entry.opens):
            trial.remove(other)
    for cell in trial.path(creature.id, goal, whole=True)[:12]:
        if (there := battle.creature_at(cell)) and there.entry.opens and not there.is_open:
            goal = cell
            break
        goal = cell
    if goal != creature.cell:
        click(game, goal)
    if battle.digest == before:
        press(game, pygame.K_RETURN)


def play_mission(example, seed, screen, *, hacks=True):
    mission = example["Mission"](seed)
    battle = mission.battle
    for _ in range(3000):
        mission.view.update(3)
        if battle.is_over and not mission.view.busy:
            break
        if mission.view.busy or not battle.decision:
            continue
        soldier = battle.creature(battle.decision.creatures[0])
        if not hacks:
            press(mission, pygame.K_RETURN)
        elif mission.hacker():
            press(mission, pygame.K_z)
        else:
            goal = example["LADDER"][soldier.id] if battle.data["alarm"] else (19, 1 + soldier.id)
            head_for(mission, soldier, goal, "guards")
    mission.draw(screen)
    return mission


def test_the_mission_is_won_by_hacking_and_getting_out(screen):
    example = runpy.run_path(EXAMPLES / "squad_mission.py")
    mission = play_mission(example, 1, screen)
    assert mission.battle.result.winner == "squad" and mission.objective().startswith("Mission complete")
    assert any("More guards" in line for line in mission.log)


def test_the_mission_is_lost_by_waiting(screen):
    mission = play_mission(runpy.run_path(EXAMPLES / "squad_mission.py"), 1, screen, hacks=False)
    assert mission.objective().startswith("Mission failed")


def play_roguelike(game, until):
    for _ in range(5000):
        game.update(3)
        battle = game.battle
        if until() or "F2" in game.news:
            return
        if not game.view.busy and battle.decision:
            goal = (*battle.data["loot"], battle.teams[0].goal.reach)[0]
            head_for(game, game.hero, tuple(goal[:2]), "monsters")
    raise AssertionError("the game never ended")


def test_the_roguelike_is_saved_loaded_and_played_through(screen):
    example = runpy.run_path(EXAMPLES / "roguelike.py")
    game = example["Game"](1)
    press(game, pygame.K_F9)
    assert "roguelike.save" in game.news and game.battle.data["depth"] == 1
    play_roguelike(game, lambda: game.battle.data["depth"] == 2 and len(game.battle.data["loot"]) < 5)
    press(game, pygame.K_F5)
    saved = game.battle.digest, dict(game.battle.data), game.battle.component("Wren", example["Experience"])

    game = example["Game"](2)
    press(game, pygame.K_F9)
    assert (game.battle.digest, game.battle.data, game.battle.component("Wren", example["Experience"])) == saved
    play_roguelike(game, lambda: False)
    game.draw(screen)
    level = game.battle.component("Wren", example["Experience"]).level
    assert game.news.startswith("You are through") and game.battle.data["depth"] == 3
    assert level > 2 and game.hero.max_hp == 60 + 12 * (level - 1) and game.hero.entry.ac_bonus > 0


def test_the_hero_can_die():
    game = runpy.run_path(EXAMPLES / "roguelike.py")["Game"](1)
    game.update(3)
    game.battle.damage("Wren", 999)
    play_roguelike(game, lambda: False)
    assert game.news.startswith("You die")


@pytest.mark.parametrize("seed", range(20))
def test_every_floor_can_be_crossed(seed):
    battle = runpy.run_path(EXAMPLES / "roguelike.py")["new_floor"](seed, 1 + seed % 3, None)
    for other in battle.creatures():
        if other.name != "Wren":
            battle.remove(other)
    assert battle.path("Wren", battle.teams[0].goal.reach[:2], whole=True)


@pytest.mark.parametrize("name", ["squad_mission", "roguelike"])
def test_a_game_opens_and_closes(name):
    pygame.time.set_timer(pygame.QUIT, 150, loops=1)
    runpy.run_path(EXAMPLES / f"{name}.py", run_name="__main__")
    assert not pygame.display.get_init()
