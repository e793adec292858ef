"""Maps of where creatures fell."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray._batch.report.blocks import Plot
from affray._batch.report.canvas import PALETTE, collections, colors, matplotlib, patches, plot, whole_ticks
from affray._batch.report.losses import losses_by_team
from affray._batch.statistics.summary import Simulation
from affray._compile import Compiled, compile_scenario
from affray.fastcore.core import Ground

GROUNDS = {
    Ground.OPEN: "#f6f4ee",
    Ground.WALL: "#4a4f57",
    Ground.DIFFICULT: "#cdd6b4",
    Ground.WATER: "#b9d9ee",
    Ground.GLASS: "#8fd3c9",
    Ground.SMOKE: "#c9c9cf",
    Ground.LOW_COVER: "#b89b6a",
}
START = {"fill": False, "ec": PALETTE["blue"], "lw": 1.2, "ls": "--"}
MOST_DRAWN_CELLS = 4_000  # A larger map is a pixel for each cell, and not a shape.
MOST_PIXELS = 600  # Along its side.
MOST_SHAPES = 1_500  # In all the teams' maps. More take less room as images.
MOST_STARTS = 40
MOST_SHARP = 4  # Teams. More have coarser maps, to keep the page small.

Places = Mapping[tuple[int, int], int]


def maps(result: Simulation) -> Iterator[Plot]:
    """One for each team; or one of all, from a results file that lacks losses."""
    compiled, teams = compile_scenario(result.scenario), losses_by_team(result)
    height = min(max(7.2 * len(result.fell) / result.fell.shape[1] + 1, 2.6), 7)
    for index, (name, losses) in enumerate(teams.items()):
        caption = f"Where the fallen of {name} lay." if losses._places else f"Nobody of {name} was left fallen."
        subject = compiled, losses._places, result.battles, index
        yield plot(caption, height, _map, *subject, dpi=144 if len(teams) <= MOST_SHARP else 72)
    if not teams:
        places = {(x, y): int(result.fell[y, x]) for y, x in np.argwhere(result.fell).tolist()}
        yield plot("Where creatures fell.", height, _map, compiled, places, result.battles, None, dpi=144)


def _map(canvas: Any, compiled: Compiled, places: Places, battles: int, team: int | None) -> None:
    axes = canvas.subplots()
    width, height = compiled.scenario.map.width, compiled.scenario.map.height
    ground = np.frombuffer(compiled.terrain.ground(), np.uint8).reshape(height, width)
    stride = (max(ground.shape) - 1) // MOST_PIXELS + 1
    base = colors.to_rgba_array(list(GROUNDS.values()))[ground[::stride, ::stride]]
    fell = np.zeros(base.shape[:2])
    for (x, y), count in places.items():
        fell[y // stride, x // stride] += count / battles / stride**2
    heat = colors.LinearSegmentedColormap.from_list("fell", ["#fde3b8", "#f08a3c", "#c2251d", "#5c0a26"])
    scale = colors.PowerNorm(0.6, 0, fell.max() or 1)
    hexes = compiled.scenario.rules.grid == "hex"
    if ground.size <= MOST_DRAWN_CELLS and stride == 1:
        cells, marks = _outlines(height, width, hexes, 1.0), _outlines(height, width, hexes, 0.72)
        land, fallen = ground.ravel() != Ground.OPEN, fell.ravel() > 0
        shades = np.concatenate([base.reshape(-1, 4)[land], heat(scale(fell.ravel()))[fallen]])
        shapes = np.concatenate([cells[land], marks[fallen]])
        is_image = len(shapes) * len(compiled.teams) > MOST_SHAPES
        axes.add_collection(collections.PolyCollection(shapes, fc=shades, ec="face", lw=0.3, rasterized=is_image))
        axes.set_facecolor(GROUNDS[Ground.OPEN])
        axes.set(xlim=(cells[..., 0].min(), cells[..., 0].max()), ylim=(cells[..., 1].max(), cells[..., 1].min()))
    else:
        image = np.where(fell[..., None] > 0, heat(scale(fell)), base)
        axes.imshow(image, extent=(-0.5, width - 0.5, height - 0.5, -0.5), interpolation="none")
    axes.set_aspect(np.sqrt(3) / 2 if hexes else 1)
    whole_ticks(axes.xaxis)
    whole_ticks(axes.yaxis)
    axes.spines[:].set_visible(False)
    if places:
        key = matplotlib.cm.ScalarMappable(scale, heat)
        canvas.colorbar(key, ax=axes, label="fallen in a cell, a battle", shrink=0.8)
    kinds = [Ground(kind) for kind in np.unique(ground[::stride, ::stride]).tolist() if kind != Ground.OPEN]
    keys = {kind.name.lower().replace("_", " "): patches.Patch(color=GROUNDS[kind]) for kind in kinds}
    for corner, across, down in _starts(compiled, team, hexes):
        keys["where it starts or arrives"] = axes.add_artist(patches.Rectangle(corner, across, down, **START))
    if keys:
        canvas.legend(keys.values(), keys, loc="outside lower center", ncols=len(keys))


def _starts(compiled: Compiled, team: int | None, hexes: bool) -> Iterator[tuple[tuple[float, float], float, int]]:
    """The corner and the sides of each zone or cell that the team deploys in, if they are few."""
    zones = {tuple(squad["zone"].values()) for squad in compiled.rows["squads"] if squad["team"] == team}
    for x, y, width, height in sorted(filter(None, zones)) if len(zones) <= MOST_STARTS else ():
        shift, spread = (y % 2 / 2, 0) if height == 1 else (0, 1 / 2)  # Odd rows of hexes lie to the right.
        yield (x - 0.5 + hexes * shift, y - 0.5), width + hexes * spread, height


def _outlines(height: int, width: int, hexes: bool, size: float) -> NDArray[np.float64]:
    """The corners of each cell, row by row. Odd rows of hexes lie half a cell to the right."""
    square = [(-1 / 2, -1 / 2), (1 / 2, -1 / 2), (1 / 2, 1 / 2), (-1 / 2, 1 / 2)]
    hexagon = [(0, -2 / 3), (1 / 2, -1 / 3), (1 / 2, 1 / 3), (0, 2 / 3), (-1 / 2, 1 / 3), (-1 / 2, -1 / 3)]
    y, x = np.indices((height, width)).reshape(2, -1)
    centres = np.stack([x + hexes * (y % 2) / 2, y], axis=1)
    corners: NDArray[np.float64] = centres[:, None] + size * np.array(hexagon if hexes else square)
    return corners
