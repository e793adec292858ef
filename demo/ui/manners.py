"""The other ways to make a chosen attack. They come from the legal actions, so none is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from affray import Action
from affray.demo.ui.consequences import SPEEDS
from affray.demo.ui.formulas import words

_SWITCHES = {  # By the field of an Action: a key, and a hint.
    "weapon": ("b", "Use another weapon for it"),
    "off_hand": ("h", "Pair it with another weapon"),
    "thrown": ("j", "Strike with the weapon, or throw it"),
    "split": ("x", "Share its proficiency among several attack rolls"),
    "lethal": ("l", "Kill, or only knock out. Going against the weapon's habit makes it harder to hit"),
    "speed": ("m", "The way of moving that a hit takes from the target"),
}


class Switch(NamedTuple):
    """A button that says how one thing stands, and leads to the `following` manner."""

    text: str
    key: str
    hint: str
    following: Action


def unaimed(action: Action) -> Action:
    return replace(action, target=None, cell=None, part=None, facing=None)


def family_of(action: Action) -> tuple[object, ...]:
    """What the manners of one button share."""
    if action.verb not in ("attack", "use"):
        return action.verb, action.weapon, action.condition
    if named := action.technique or action.ability:
        return named, action.push
    return action.multiattack, action.weapon, action.thrown, bool(action.off_hand)


def switches_for(action: Action, legal: Sequence[Action]) -> Iterator[Switch]:
    """`legal` are unaimed."""
    family = [each for each in legal if family_of(each) == family_of(action)]
    for field, (key, hint) in _SWITCHES.items():
        values = list(dict.fromkeys(getattr(each, field) for each in family))
        now = getattr(action, field)
        if any(value != now for value in values):
            wanted = values[(values.index(now) + 1) % len(values) if now in values else 0]
            others = (each for each in family if getattr(each, field) == wanted)
            closest = max(others, key=lambda each: sum(getattr(each, f) == getattr(action, f) for f in _SWITCHES))
            yield Switch(_state(field, action, values), key, hint, closest)


def _state(field: str, action: Action, values: Sequence[object]) -> str:
    match field:
        case "weapon":
            return f"With: {words(action.weapon or '')}"
        case "off_hand":
            return f"And: {words(action.off_hand or 'nothing')}"
        case "thrown":
            return "Thrown" if action.thrown else "Not thrown"
        case "split":
            return f"Rolls: {action.split}"
        case "lethal":
            return "Lethal" if (True not in values if action.lethal is None else action.lethal) else "Nonlethal"
    return f"Stops: {SPEEDS[action.speed]}"
