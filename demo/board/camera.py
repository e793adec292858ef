"""Which part of the map is on the screen, and how large."""

import math

from pygame import Rect, Vector2

from affray.demo.art.text import Point
from affray.demo.board.grid import Grid

CLOSEST = 128
"""Pixels to a cell."""

_ZOOM_STEP = 1.25


class Camera:
    """It shows the whole map, until it is panned or zoomed."""

    def __init__(self, grid: Grid, view: Rect, margin: int = 20) -> None:
        self.grid = grid
        self.view = view
        self._margin = margin
        self.fit()

    def fit(self) -> None:
        self.scale = self._fitting_scale()
        self.focus = self.grid.extent / 2
        self._fitted = True

    def resize(self, view: Rect) -> None:
        if view != self.view:
            self.view = view
            if self._fitted:
                self.fit()

    def pan(self, pixels: Point) -> None:
        self.look_at(self.focus + Vector2(pixels) / self.scale)

    def look_at(self, point: Vector2) -> None:
        extent = self.grid.extent
        self.focus = Vector2(min(max(point.x, 0), extent.x), min(max(point.y, 0), extent.y))
        self._fitted = False

    def bring_into_view(self, point: Vector2) -> None:
        middle = self.view.inflate(-self.view.width // 5, -self.view.height // 5)
        if not (self._fitted or middle.collidepoint(self.to_screen(point))):
            self.look_at(point)

    def zoom(self, steps: int, around: Point) -> None:
        """Zoom in, or out for negative steps. What is at the pixel `around` stays there."""
        scale = self.scale * _ZOOM_STEP ** max(-100, min(steps, 100))
        if scale > 1:
            scale = math.ceil(scale) if steps > 0 else math.floor(scale)
        if scale <= self._fitting_scale():
            self.fit()
        else:
            self.set_scale(scale, around)

    def set_scale(self, scale: float, around: Point) -> None:
        held, self.scale = self.to_map(around), min(scale, CLOSEST)
        self.look_at(self.focus + held - self.to_map(around))

    @property
    def origin(self) -> Vector2:
        """The pixel of the map's top left corner. It is a whole one, so that the ground does not shimmer in a pan."""
        x, y = Vector2(self.view.center) - self.focus * self.scale
        return Vector2(round(x), round(y))

    def to_screen(self, point: Vector2) -> Vector2:
        return self.origin + point * self.scale

    def to_map(self, pixel: Point) -> Vector2:
        return (Vector2(pixel) - self.origin) / self.scale

    def visible(self) -> tuple[range, range]:
        """The columns and the rows in view, with one to spare all round."""
        first, last = self.to_map(self.view.topleft), self.to_map(self.view.bottomright)
        grid = self.grid
        columns = range(max(0, int(first.x) - 1), min(grid.width, int(last.x) + 2))
        return columns, range(max(0, int(first.y / grid.pitch) - 1), min(grid.height, int(last.y / grid.pitch) + 2))

    def _fitting_scale(self) -> float:
        extent = self.grid.extent
        width, height = (max(side - 2 * self._margin, side / 2, 1) for side in self.view.size)
        scale = min(width / extent.x, height / extent.y, CLOSEST * 0.75)
        return math.floor(scale + 0.05) if scale > 2 else scale
