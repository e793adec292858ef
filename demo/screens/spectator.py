"""A window on a battle that is played by somebody else's loop, such as a learning environment's."""

import pygame

from affray import Battle
from affray.demo.screens.battle import BattleScreen
from affray.demo.screens.window import FRAME_RATE, LONGEST_FRAME, SMALLEST, Window, is_unseen

_USUAL_STEPS_A_SECOND = 4  # At which the animations have their usual speed.


class _WholeScreen(BattleScreen):
    """The teams that the loop plays count as human, but whoever watches is on none of them, and has no fog."""

    def _side_to_show(self) -> None:
        return None


class Spectator:
    """Raises AffrayError if there is no display."""

    def __init__(self) -> None:
        self._window = Window()

    @property
    def is_open(self) -> bool:
        return self._window.is_open

    def watch(self, battle: Battle) -> None:
        self._window.screen = _WholeScreen(battle, SMALLEST, controls=False)
        self._window.screen.paused = True

    def catch_up(self, steps_a_second: float) -> None:
        """Animate whatever has been done to the battle, and its result. That takes the time of one step, or more."""
        screen = self._window.screen
        assert screen, "there is no battle to watch"
        if not pygame.display.get_surface():  # A process has one window, and another spectator has closed it.
            self._window = Window()
            self._window.screen = screen
        playback, screen.selected = screen.playback, None
        screen.speed = min(max(steps_a_second / _USUAL_STEPS_A_SECOND, 0.01), 10_000)
        playback.catch_up()
        clock, left = pygame.time.Clock(), 1 / steps_a_second
        while self.is_open and left > 0:
            if is_unseen():
                screen.update(seconds := LONGEST_FRAME)
            else:
                self._window.frame(seconds := min(clock.tick(FRAME_RATE) / 1000, LONGEST_FRAME))
            if not playback.busy and (screen.shows_result or not playback.ending):
                left -= seconds
        self._window.frame(0)

    def close(self) -> None:
        pygame.display.quit()
