"""Brief pictures of what happens. Each draws itself at a `progress` from 0 to 1; places are points of the map."""

import math
from collections.abc import Callable, Collection
from random import Random

import pygame
from pygame import Vector2

from affray.demo.art import theme
from affray.demo.art.canvas import Canvas, arc, stamp
from affray.demo.art.text import BODY, outlined
from affray.demo.art.theme import Colour, mix
from affray.demo.board.board import Board
from affray.demo.board.grid import Cell

Effect = Callable[[Board, float], None]


def caption(text: str, at: Vector2, colour: Colour, size: int = BODY, row: int = 0) -> Effect:
    """Words that rise and fade, `row` lines above others from the same place."""
    image = outlined(text, colour, size)

    def draw(board: Board, progress: float) -> None:
        rise = 0.3 * board.camera.scale + 18 * row + 20 * (1 - (1 - progress) ** 3)
        place = image.get_rect(center=board.camera.to_screen(at) - Vector2(0, rise))
        if place.colliderect(board.camera.view):
            stamp(board.surface, image, place.clamp(board.camera.view).center, 4 * (1 - progress))

    return draw


def slash(start: Vector2, end: Vector2, hit: bool) -> Effect:
    heading = (end - start).as_polar()[1]

    def draw(board: Board, progress: float) -> None:
        tip = heading - 70 + 150 * min(1, progress * 1.6)
        canvas = Canvas(board.camera.scale * 2, fringe=theme.WHITE)
        sweep = arc(Vector2(-0.55, 0).rotate(heading), 0.75, max(heading - 70, tip - 100), tip)
        canvas.stroke(theme.WHITE if hit else theme.MUTED, sweep, 0.01, 0.15 if hit else 0.06)
        stamp(board.surface, canvas.finished(), board.camera.to_screen(end), 2.5 * (1 - progress))

    return draw


def arrow(start: Vector2, end: Vector2) -> Effect:
    def draw(board: Board, progress: float) -> None:
        lift = start.distance_to(end) * 0.07
        trace = [_in_flight(board, start, end, lift, max(0, progress - step * 0.05)) for step in range(7)]
        pygame.draw.aalines(board.surface, theme.MUTED, False, trace)
        canvas = Canvas(board.camera.scale, fringe=theme.INK)
        way = Vector2(0.8, 0).rotate((trace[0] - trace[1]).as_polar()[1])
        canvas.stroke(theme.INK, [-way, way], 0.1)
        canvas.polygon(theme.INK, [way * 1.2, (way * 0.6).rotate(25), (way * 0.6).rotate(-25)])
        stamp(board.surface, canvas.finished(), trace[0])

    return draw


def tracers(start: Vector2, end: Vector2, rounds: int) -> Effect:
    """A muzzle flash, and a streak for each round."""
    rng = Random(rounds)  # The picture's own: the battle's dice are not touched.
    marks = [end + Vector2(rng.uniform(0, 0.35), 0).rotate(rng.uniform(0, 360)) for _ in range(rounds)]

    def draw(board: Board, progress: float) -> None:
        to_screen, width = board.camera.to_screen, max(2, round(board.camera.scale / 14))
        for index, mark in enumerate(marks):
            flown = progress * (1 + 0.22 * (rounds - 1)) - 0.22 * index
            if 0 <= flown <= 1:
                tail, head = (to_screen(start.lerp(mark, min(1, max(0, flown * 1.3 - lag)))) for lag in (0.3, 0))
                pygame.draw.aaline(board.surface, mix(theme.FIRE, theme.NIGHT, 0.45), to_screen(start), tail)
                pygame.draw.line(board.surface, theme.FIRE, tail, head, width)
                pygame.draw.line(board.surface, (255, 246, 214), tail.lerp(head, 0.6), head, width)
        if progress < (0.8 if rounds > 1 else 0.4):
            _flash(board, start.move_towards(end, 0.6), 0.22 + 0.08 * math.sin(progress * 40), theme.GOLD, 1)

    return draw


def lob(start: Vector2, aim: Vector2, end: Vector2) -> Effect:
    """Something thrown at `aim` that comes down at `end`."""
    lift = 0.8 + start.distance_to(end) * 0.18

    def draw(board: Board, progress: float) -> None:
        scale, cross = board.camera.scale, board.camera.to_screen(aim)
        for arm in (Vector2(0.25 * scale, 0), Vector2(0, 0.25 * scale)):
            pygame.draw.line(board.surface, theme.GOLD, cross - arm, cross + arm, 2)
        for step in range(int(progress * 24)):
            pygame.draw.circle(
                board.surface, theme.GOLD, _in_flight(board, start, end, lift, step / 24), max(1, scale / 20)
            )
        place = _in_flight(board, start, end, lift, progress)
        pygame.draw.circle(board.surface, theme.NIGHT, board.camera.to_screen(start.lerp(end, progress)), scale / 9)
        pygame.draw.circle(board.surface, theme.NIGHT, place, scale / 6 + 2)
        pygame.draw.circle(board.surface, theme.FIRE, place, scale / 6)

    return draw


def scatter(aim: Vector2, end: Vector2) -> Effect:
    return lambda board, progress: board.trail([aim, end], theme.GOLD)


def blast(origin: Cell, cells: Collection[Cell]) -> Effect:
    """An area's template, which lights up from its origin outwards."""

    def draw(board: Board, progress: float) -> None:
        centre = board.camera.grid.centre
        gaps = {cell: centre(cell).distance_to(centre(origin)) for cell in cells}
        farthest = max(gaps.values(), default=0) + 1
        for cell, gap in gaps.items():
            if (age := progress - 0.25 * gap / farthest) > 0:
                board.tint([cell], theme.FIRE, min(0.9, 2 * (1 - progress)))
                if age < 0.4:
                    _flash(board, centre(cell), 0.25 + age, (255, 236, 170), 1 - age / 0.4)

    return draw


def sparks(at: Vector2, colour: Colour) -> Effect:
    def draw(board: Board, progress: float) -> None:
        canvas = Canvas(board.camera.scale * 1.8, fringe=colour)
        for way in arc((0, 0), 1, 20, 335, steps=7):
            canvas.stroke(colour, [way * (0.35 + 0.55 * progress), way * (0.6 + 0.35 * progress)], 0.09, 0.03)
        stamp(board.surface, canvas.finished(), board.camera.to_screen(at), 2 * (1 - progress))

    return draw


def pulse(at: Vector2, width: float, colour: Colour) -> Effect:
    """A ring that spreads from a token so many cells wide."""

    def draw(board: Board, progress: float) -> None:
        canvas = Canvas(board.camera.scale * (width + 1.2), fringe=colour)
        canvas.stroke(colour, arc((0, 0), 0.5 + 0.44 * progress, 0, 360, 28), 0.08)
        stamp(board.surface, canvas.finished(), board.camera.to_screen(at), 2 * (1 - progress))

    return draw


def _flash(board: Board, at: Vector2, radius: float, colour: Colour, opacity: float) -> None:
    canvas = Canvas(board.camera.scale * radius * 2, fringe=colour)
    canvas.polygon(
        colour, [point * (0.5 if index % 2 else 1) for index, point in enumerate(arc((0, 0), 1, 0, 360, 14))]
    )
    stamp(board.surface, canvas.finished(), board.camera.to_screen(at), opacity)


def _in_flight(board: Board, start: Vector2, end: Vector2, lift: float, progress: float) -> Vector2:
    """The pixel of something in flight."""
    return board.camera.to_screen(start.lerp(end, progress) - Vector2(0, 4 * lift * progress * (1 - progress)))
