"""Frames a second of `affray play army`, while its 20,000 creatures fight.

A frame is all that the window does: input, the battle's ticks at the usual speed, the map, the panels and the flip. The
display is SDL's dummy one unless SDL_VIDEODRIVER names another, so the copy to a real screen is left out.
"""

import os
import time

import affray

SIZE = (1360, 840)


def frames_per_second(seconds: float = 2.0, *, zoom: int = 0, seed: int = 1) -> float:
    """Draw frames as fast as they come, from the round in which the first hundred have fallen.

    Each moves the battle on by a sixtieth of a second. `zoom` is in turns of the wheel, from the whole map. Raises
    ImportError without pygame.
    """
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    from affray.demo.screens.window import Window

    battle = affray.Battle(affray.load("army"), seed)
    at_first = _standing(battle)
    while _standing(battle) > at_first - 100 and not battle.is_over:
        battle.tick()
    window = Window(SIZE)
    try:
        screen = window.open(battle)
        screen.playback.real_time, camera = False, screen.board.camera  # No tick is dropped to save time.
        window.frame(0)
        camera.zoom(zoom, camera.view.center)
        window.frame(0)
        before, frames, start = _standing(battle), 0, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < seconds and _standing(battle) > at_first // 2:
            window.frame(1 / 60)
            frames += 1
    finally:
        pygame.quit()
    if _standing(battle) == before:
        raise RuntimeError("nobody fell while the frames were timed")
    return frames / elapsed


def _standing(battle: affray.Battle) -> int:
    return sum(team.standing for team in battle.teams)


if __name__ == "__main__":
    for view, zoom in (("the whole map", 0), ("dots, closer", 4), ("the smallest tokens", 6), ("large tokens", 10)):
        print(f"{view:<22}{frames_per_second(zoom=zoom):6.0f} frames a second")
