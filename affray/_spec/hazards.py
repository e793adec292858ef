"""Hazards: what lies on cells, and meets whoever is in them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from affray._spec.effects import Effects, without_damage
from affray._spec.model import about
from affray._spec.names import quote
from affray._spec.problems import Problem, refusal
from affray._spec.teams import CELL
from affray._spec.values import Entry, Flag, Reader, choice, read_each

HazardTerrain = Literal["smoke", "difficult", "cover"]

_NEEDING_A_SOURCE = ("push", "pull", "teleport", "attack", "summon")


def _read_cells(value: Any) -> tuple[tuple[int, int], ...]:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, list | tuple):
        raise refusal(f"must be a list of cells, such as [[3, 1], [4, 1]], not {quote(value)}")
    is_one_cell = len(value) == 2 and all(isinstance(item, int) for item in value)
    return tuple(read_each(enumerate([value] if is_one_cell else value), CELL.read))


_Cells = Annotated[
    Sequence[tuple[int, int]], Reader(_read_cells, {"anyOf": [{"type": "array", "items": CELL.schema}, CELL.schema]})
]


class Hazard(Entry):
    """Something that lies on cells, such as fire or gas. It meets a creature that enters it or starts a turn in it."""

    cells: _Cells = about((), "Where it lies at the start. Effects can leave it elsewhere.")
    effects: Effects = about((), "What it does to a creature, at most once a turn. They have no source.")
    terrain: Annotated[HazardTerrain, choice(HazardTerrain, low_cover="cover")] | None = about(
        None, "What it adds to the land under it, while it lasts."
    )
    spares_fliers: Flag = about(False, "Its effects pass over a creature that flies.")

    def _implied(self) -> dict[str, Any]:
        return {"effects": without_damage(self.effects)}

    def _faults(self) -> Iterator[Problem]:
        for index, effect in enumerate(self.effects):
            saved = ((("on_save", place), each) for place, each in enumerate(effect.on_save))
            for path, each in (((), effect), *saved):
                keys = [key for key in _NEEDING_A_SOURCE if getattr(each, key)]
                keys += ["tied"] * (each.tied != "none") + ["to"] * (each.to != "target")
                for key in keys:
                    yield Problem(("effects", index, *path, key), "needs a source, and a hazard's effects have none")
