"""Animates events. The engine is always ahead: the animator's `Scene` catches up as each animation ends."""

import math
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from pygame import Vector2

from affray import Action, events
from affray.demo.art import theme
from affray.demo.art.text import BODY, HEADING, SMALL, label
from affray.demo.art.theme import Colour
from affray.demo.board import effects
from affray.demo.board.board import Board
from affray.demo.board.effects import Effect
from affray.demo.board.grid import Grid
from affray.demo.board.terrain import from_letters
from affray.demo.playback.log import Log
from affray.events import Event, Scene

_SECONDS_A_CELL = 0.09
_SHORTEST_ROUND = 0.25  # Seconds. Rounds in which nothing is seen would else pass at one a frame.
_BACKLOG = 60  # With more events than this waiting, the animator hurries.
_NUMBERS = {"temporary_hp": "temporary HP", "max_hp": "maximum HP", "action_points": "AP", "counter": ""}


class _Span(NamedTuple):
    start: float
    seconds: float

    def progress(self, now: float) -> float:
        return (now - self.start) / self.seconds


class Animator:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.grid = Grid(len(scene.terrain[0]), len(scene.terrain), scene.grid == "hex")
        self.terrain = from_letters(scene.terrain)
        self.log = Log()
        self.actor: int | None = None
        self._styles = theme.team_styles(scene.teams)
        self.waiting: deque[Event] = deque()
        self._now = self._held_until = self._next_round = 0.0
        self._effects: list[tuple[_Span, Effect]] = []
        self._motions: dict[int, tuple[_Span, list[Vector2]]] = {}
        self._falls: dict[int, _Span] = {}
        self._captions: dict[int, list[float]] = {}

    @property
    def busy(self) -> bool:
        return bool(self.waiting or self._motions) or self._now < self._held_until

    def update(self, seconds: float) -> None:
        self._now += seconds * max(1, len(self.waiting) / _BACKLOG)
        self._effects = [each for each in self._effects if each[0].progress(self._now) < 1]
        self._motions = {id: each for id, each in self._motions.items() if each[0].progress(self._now) < 1}
        while self.waiting and self._now >= self._held_until and self._may_start(self.waiting[0]):
            event = self.waiting.popleft()
            self._held_until = self._now + self._animate(event)
            self._apply(event)

    def skip(self) -> None:
        """Catch up at once."""
        while self.waiting:
            self._apply(self.waiting.popleft())
        self._held_until, self._effects, self._motions, self._falls = self._now, [], {}, {}

    def draw(self, board: Board, rings: Mapping[int, Colour]) -> None:
        present = [
            figure for figure in self.scene.figures if figure.cell and figure.status not in ("waiting", "removed")
        ]
        for figure in present:
            style = self._styles[figure.team]
            if figure.status != "active":
                board.fallen(figure, style, self._middle(figure.id))
            for passive in board.looks.passives(figure).values() if figure.status == "active" and figure.seen else ():
                if passive.aura:
                    board.aura(figure.size, self._shown_at(figure.id), passive.aura, theme.team_colour(style))
            if figure.id in rings and figure.status != "dead":
                board.ring(figure.size, style, self._shown_at(figure.id), rings[figure.id])
        for figure in sorted(present, key=lambda figure: (figure.seen, not figure.is_open, figure.id in self._motions)):
            fall = self._falls.get(figure.id)
            opacity = 1.0 if figure.status == "active" else 1 - fall.progress(self._now) if fall else 0
            if (opacity := max(opacity, 0.45 * (figure.status == "dying"))) > 0:
                board.token(figure, self._styles[figure.team], self._shown_at(figure.id), opacity)
        for figure in present:
            if figure.status in ("active", "dying"):
                board.caption(figure, self._shown_at(figure.id))
        for span, effect in self._effects:
            effect(board, span.progress(self._now))

    @property
    def _following(self) -> Event | None:
        return self.waiting[0] if self.waiting else None

    def _may_start(self, event: Event) -> bool:
        """Team-mates walk at the same time; anything else waits until they stand still."""
        match event:
            case events.Moved() | events.Acted(action=Action(verb="move" | "approach")):
                return event.creature not in self._motions
            case events.Lost(creature):
                return creature not in self._motions
            case events.Updated() | events.TurnEnded() | events.Damaged() | events.Sighted():
                return True
        return not self._motions

    def _apply(self, event: Event) -> None:
        self.scene.apply(event)
        if isinstance(event, events.TerrainChanged | events.Rewound):
            self.terrain = from_letters(self.scene.terrain)
        if isinstance(event, events.Rewound):
            self.actor = None
        elif isinstance(event, events.Acted | events.Moved):
            self.actor = event.creature
        self.log.add_event(event, self.scene)

    def _animate(self, event: Event) -> float:
        """Start the event's animation, and return the seconds that the next must wait."""
        match event:
            case events.RoundBegan():
                wait = max(0.0, self._next_round - self._now)
                self._next_round = self._now + wait + _SHORTEST_ROUND
                return wait
            case events.Moved(creature, path):
                size = self.scene.figures[creature].size
                points = [self._middle(creature), *(self.grid.middle(cell, size) for cell in path)]
                self._motions[creature] = _Span(self._now, 0.1 + _SECONDS_A_CELL * min(len(path), 12)), points
            case events.Acted(creature, action, _, reaction):
                name = action.technique or action.ability or ("reaction" if reaction else action.verb)
                if name not in ("attack", "move", "approach", "step", "dash", "end_turn", "open", "close"):
                    return self._say(creature, label(name), theme.GOLD if action.verb == "attack" else theme.INK, 0.3)
            case events.AttackRolled():
                return self._attack(event)
            case events.BurstLanded(creature, target, rounds):
                return self._play(effects.tracers(self._middle(creature), self._middle(target), max(1, rounds)), 0.4)
            case events.AreaCovered(_, _, origin, cells):
                return self._play(effects.blast(origin, cells), 1.1) * 0.35
            case events.Damaged(creature, _, 0):
                return self._say(creature, "no harm", theme.MUTED, 0.1)
            case events.Damaged(creature, _, amount):
                self._play(effects.sparks(self._middle(creature), theme.HARM), 0.3)
                hail = isinstance(self._following, events.Damaged)
                return self._say(creature, f"−{amount}", (255, 138, 120), 0.08 if hail else 0.3, HEADING)
            case events.Healed(creature, _, amount):
                self._play(effects.sparks(self._middle(creature), theme.HEALTH), 0.5)
                return self._say(creature, f"+{amount}", theme.HEALTH, 0.35, HEADING)
            case events.ConditionGained(creature, condition):
                return self._say(creature, label(condition), theme.MAGIC, 0.3)
            case events.Changed(creature, number, counter, amount) if amount and number in _NUMBERS:
                words = label(counter).lower() if counter else _NUMBERS[number]
                return self._say(creature, f"{amount:+} {words}".replace("-", "−", amount < 0), theme.SHIELD, 0.2)
            case events.Triggered(creature, passive):
                width = self.grid.token_width(self.scene.figures[creature].size)
                self._play(effects.pulse(self._middle(creature), width, theme.GOLD), 0.6)
                return self._say(creature, label(passive), theme.GOLD, 0.3)
            case events.HazardMet(creature, hazard):
                return self._say(creature, label(hazard), theme.hazard_colour(hazard), 0.3)
            case events.Woke(creature):
                return self._say(creature, "Wakes", theme.GOLD, 0.1)
            case events.DoorOpened() | events.DoorClosed():
                return 0.15
            case events.Wounded(creature, part):
                return self._say(creature, f"{label(part)} disabled", theme.HARM, 0.3)
            case events.Disarmed(creature):
                return self._say(creature, "Disarmed", theme.MAGIC, 0.3)
            case events.Placed(creature, cell, True):
                middle = self.grid.middle(cell, self.scene.figures[creature].size)
                return self._play(effects.sparks(middle, theme.INK), 0.5) * 0.1
            case events.Fell(creature):
                self._falls[creature] = _Span(self._now, 0.6)
                return 0.25
        return 0.0

    def _attack(self, roll: events.AttackRolled) -> float:
        start = self._middle(roll.creature)
        aim = (
            self._middle(roll.target)
            if roll.target is not None
            else self.grid.centre(roll.cell)
            if roll.cell
            else start
        )
        if roll.delivery in ("grenade", "splash"):
            following = self._following
            end = self.grid.centre(following.cell) if isinstance(following, events.Scattered) else aim
            if end != aim:
                self._play(effects.scatter(aim, end), 1.5)
            return self._play(effects.lob(start, aim, end), 0.7)
        hit = roll.outcome != "miss"
        if roll.target is not None and roll.outcome in ("miss", "critical_hit"):
            self._say(roll.target, "Critical!" if hit else "miss", theme.GOLD if hit else theme.MUTED, 0, BODY)
        weapon = next((each for each in self.scene.figures[roll.creature].weapons if each.name == roll.weapon), None)
        kind = weapon.kind if weapon else "strike"
        if roll.delivery != "ranged" and kind == "strike":
            self._motions[roll.creature] = _Span(self._now, 0.26), [start, start.move_towards(aim, 0.4), start]
            return self._play(effects.slash(start, aim, hit), 0.4) * (0.4 if hit else 1)
        end = aim if hit else aim + Vector2(0.9, 0.55).rotate((aim - start).as_polar()[1])
        if isinstance(self._following, events.BurstLanded):
            return 0.0
        if kind == "shoot":
            return self._play(effects.tracers(start, end, 1), 0.26)
        return self._play(effects.arrow(start, end), 0.2 + 0.06 * math.sqrt(start.distance_to(end)))

    def _play(self, effect: Effect, seconds: float) -> float:
        self._effects.append((_Span(self._now, seconds), effect))
        return seconds

    def _say(self, creature: int, text: str, colour: Colour, hold: float, size: int = SMALL) -> float:
        """Put a caption over a creature, in the lowest row that is free."""
        rows = self._captions.setdefault(creature, [0.0] * 4)
        row = next((row for row, taken_until in enumerate(rows) if taken_until <= self._now), rows.index(min(rows)))
        rows[row] = self._now + 0.8
        self._play(effects.caption(text, self._middle(creature), colour, size, row), 1.0)
        return hold

    def _middle(self, creature: int) -> Vector2:
        figure = self.scene.figures[creature]
        return self.grid.middle(figure.cell or (0, 0), figure.size)

    def _shown_at(self, creature: int) -> Vector2:
        if creature not in self._motions:
            return self._middle(creature)
        span, points = self._motions[creature]
        progress = span.progress(self._now)
        index, share = divmod(progress * progress * (3 - 2 * progress) * (len(points) - 1), 1)
        return points[int(index)].lerp(points[min(int(index) + 1, len(points) - 1)], share)
