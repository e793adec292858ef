"""Sizes, body plans, and the parts that melee can reach."""

from functools import cache
from typing import NamedTuple, get_args

from affray import spec
from affray._compile.rows import Rows, bits
from affray._placement.ground import shape_of
from affray._spec.bodies import ZoneName
from affray._spec.rules import Band
from affray._spec.values import SIZES, SizeName

BANDS: tuple[Band, ...] = get_args(Band)

_ALL = frozenset(get_args(ZoneName))
_SHINS = frozenset({"lower_leg", "foot"})
_LEGS = _SHINS | {"leg"}


class Stature(NamedTuple):
    """What follows from a size, under the names of a Kind's fields."""

    size: int
    band: int
    shape: int
    reach: int


@cache
def stature(size: SizeName) -> Stature:
    index = SIZES.index(size)
    shape = shape_of(size)
    return Stature(index, min(max(0, index - SIZES.index("small")), len(BANDS) - 1), shape, (1, 2, 3, 4, 6)[shape])


def reachable_zones(rules: spec.Rules, attacker: int, target: int) -> frozenset[str]:
    """Ruling: whoever reaches a leg reaches its lower leg, and whoever reaches that reaches the foot."""
    given = rules.reachable[BANDS[attacker]][BANDS[target]]
    return frozenset(given) | (_LEGS if "leg" in given else _SHINS if "lower_leg" in given else frozenset())


def has_hand(body: spec.Body) -> bool:
    """Ruling: an arm ends in a hand, and so does any part that is named as one, or has a detail that is."""
    names = (each for name, part in body.parts.items() for each in (name, *part.details))
    return any(part.zone == "arm" for part in body.parts.values()) or any(
        not {"hand", "hands"}.isdisjoint(name.split("_")) for name in names
    )


def _is_exposed(part: spec.Part, zones: frozenset[str]) -> bool:
    return not zones.isdisjoint({part.zone, *part.details.values(), *(_LEGS if part.zone == "leg" else ())})


def body_index(rows: Rows, name: str, band: int) -> int:
    """Ruling: a body with no part in the zones that the size table allows can be struck anywhere."""
    body = rows.scenario.bodies[name]
    if (name, band) in rows.shared:
        return rows.shared[name, band]
    parts = list(body.parts.values())
    tabled = [reachable_zones(rows.scenario.rules, attacker, band) for attacker in range(len(BANDS))]
    allowed = [zones if any(_is_exposed(part, zones) for part in parts) else _ALL for zones in tabled]
    part_rows = [
        {
            "share": round(part.share * 10),
            "wound": rows.condition(part.wound),
            "numbers": bits(face - 1 for face in part.numbers),
            "raised_numbers": bits(face - 1 for face in part.raised_numbers),
            "wound_is_local": part.wound_is_local,
            "detail_count": len(part.details),
            "details_barred": [
                bits(index for index, zone in enumerate(part.details.values()) if zone not in zones)
                for zones in allowed
            ],
        }
        for part in parts
    ]
    row = {
        "first_part": rows.add("parts", *part_rows),
        "part_count": len(parts),
        "legs": bits(index for index, part in enumerate(parts) if part.zone == "leg"),
        "all_legs": rows.condition(body.all_legs),
        "exposed": [
            bits(index for index, part in enumerate(parts) if _is_exposed(part, zones)) for zones in (*allowed, _ALL)
        ],
    }
    rows.shared[name, band] = rows.add("bodies", row)
    return rows.shared[name, band]
