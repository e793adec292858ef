"""Hazards, with the cells where they lie at the start."""

from affray._compile.effects import add_effects
from affray._compile.rows import Rows
from affray.fastcore.core import Ground

_GROUNDS = {None: Ground.OPEN, "smoke": Ground.SMOKE, "difficult": Ground.DIFFICULT, "cover": Ground.LOW_COVER}


def add_hazards(rows: Rows) -> None:
    for name, hazard in rows.scenario.hazards.items():
        cells = [{"dx": x, "dy": y} for x, y in dict.fromkeys(hazard.cells)]
        row = {
            "first_cell": rows.add("offsets", *cells),
            "cell_count": len(cells),
            "ground": _GROUNDS[hazard.terrain],
            "spares_fliers": hazard.spares_fliers,
        }
        rows.add("hazards", row | add_effects(rows, hazard.effects, tags=rows.tag_bits([name])))
