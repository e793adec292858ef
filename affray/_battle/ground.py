"""The map as it is now: its terrain, with what hazards make of it, and the hazards themselves."""

from collections.abc import Iterable

from affray._battle.lexicon import Lexicon
from affray._spec.map import TERRAIN_LETTERS
from affray.events import TerrainChanged
from affray.fastcore.actions import Cell
from affray.fastcore.core import Arena

_LETTERS = bytes.maketrans(bytes(range(len(TERRAIN_LETTERS))), TERRAIN_LETTERS.encode())


def terrain_rows(arena: Arena) -> list[str]:
    letters, width = arena.present_ground().translate(_LETTERS).decode(), arena.lexicon.compiled.scenario.map.width
    return [letters[start : start + width] for start in range(0, len(letters), width)]


def terrain_changes(arena: Arena, cells: Iterable[Cell]) -> list[TerrainChanged]:
    """What these cells have become: one event for each sort of terrain."""
    ground, width = arena.present_ground(), arena.lexicon.compiled.scenario.map.width
    by_code: dict[int, list[Cell]] = {}
    for x, y in cells:
        by_code.setdefault(ground[y * width + x], []).append((x, y))
    return [TerrainChanged(tuple(alike), TERRAIN_LETTERS[code]) for code, alike in by_code.items()]


def hazards_in(arena: Arena) -> dict[Cell, tuple[str, ...]]:
    lexicon: Lexicon = arena.lexicon
    return {cell: lexicon.recall(_hazard_names, bits) for cell, bits in arena.hazards().items()}


def _hazard_names(lexicon: Lexicon, bits: int) -> tuple[str, ...]:
    """Sorted, since a Scene does not know the scenario's order."""
    return tuple(sorted(name for index, name in enumerate(lexicon.compiled.hazards) if bits >> index & 1))
