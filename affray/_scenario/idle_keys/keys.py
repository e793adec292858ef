"""The tests that all kinds of entry share."""

from collections.abc import Iterator
from itertools import chain

from affray._scenario import stock
from affray._scenario.checks import described
from affray._spec.model import Model, defaults_of
from affray._spec.problems import KeyPath, Problem
from affray._spec.scenario import ScenarioFields
from affray._spec.weapons import ANY_WEAPON, WeaponFilter
from affray.fastcore.dice.notation import parse_formula


def idle(path: KeyPath, why: str) -> Problem:
    return Problem(path, f"does nothing, since {why}")


def unless(works: object, entry: Model, keys: str, why: str) -> Iterator[Problem]:
    """Unless it `works`, those of some keys, with spaces between them, that are stated and not at their defaults."""
    for key in () if works else keys.split():
        if key in entry.model_fields_set and getattr(entry, key) != defaults_of(type(entry))[key]:
            yield idle((key,), why)


def is_harmless(dice: str | None) -> bool:
    return dice is None or parse_formula(dice).maximum <= 0


def harmless(dice: str | None, *path: str | int) -> Iterator[Problem]:
    if dice is not None and is_harmless(dice):
        opposite = "healing never harms" if path[-1] == "heal" else "damage never heals"
        yield idle(path, f"{dice} is never above 0" + f", and {opposite}" * (parse_formula(dice).minimum < 0))


def unmet(scenario: ScenarioFields, wanted: WeaponFilter) -> Iterator[Problem]:
    others = (stock.entry("weapons", key) for key in stock.tables("weapons"))
    if wanted != ANY_WEAPON and not any(map(wanted._allows, chain(scenario.weapons.values(), others))):
        yield Problem(("requires",), f"is never met: neither the scenario nor the stock has {described(wanted)}")


def allows_melee(wanted: WeaponFilter) -> bool:
    return wanted.attack != "ranged" and (not wanted.kinds or "strike" in wanted.kinds)


def allows_range(wanted: WeaponFilter) -> bool:
    return wanted.attack != "melee" and set(wanted.kinds) != {"strike"}
