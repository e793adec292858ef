"""What each number of an observation, and each action's number, means in a scenario."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray._compile import Compiled
from affray._spec.names import quote
from affray.fastcore.core import NONE, Aim, Verb
from affray.systems.engine import ActionSpace, Aimed, layout, surroundings_layout

BEARINGS = ("ahead", "ahead_right", "right", "back_right", "back", "back_left", "left", "ahead_left")
ENEMIES, ALLIES, _SITUATION, _FIGURE = layout()

_STATE_BYTES = 4096
_CREATURE_BYTES = 1024
_CELL_BYTES = 8

_SELF = ((Aimed.ONESELF, 0, "self"),)
_ENEMIES = tuple((Aimed.ENEMY, slot, f"enemy{slot}") for slot in range(ENEMIES))
_ALLIES = tuple((Aimed.ALLY, slot, f"ally{slot}") for slot in range(ALLIES))
_TARGETS = {Aim.AT_ENEMY: _ENEMIES, Aim.AT_CELL: _ENEMIES, Aim.AT_ALLY: _SELF + _ALLIES, Aim.AT_SELF: _SELF}


class _Action(NamedTuple):
    """One action of one kind. Kinds whose actions have the same name share its number."""

    name: str
    verb: int
    option: int = NONE
    push: bool = False
    aimed: int = Aimed.NOTHING
    slot: int = 0


_FIELD_ACTIONS = (
    _Action("approach lead", Verb.APPROACH, aimed=Aimed.LEAD),
    _Action("close door", Verb.CLOSE_DOOR, aimed=Aimed.DOOR),
    _Action("open door", Verb.OPEN_DOOR, aimed=Aimed.DOOR),
)


class Numbering(NamedTuple):
    actions: tuple[str, ...]
    features: tuple[str, ...]
    action_space: ActionSpace

    def blank_rows(self, count: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Observations and masks, yet to be filled."""
        return np.empty((count, len(self.features)), np.float32), np.empty((count, len(self.actions)), np.bool_)

    def name(self, number: int) -> str:
        known = 0 <= number < len(self.actions)
        return f"{number} ({quote(self.actions[number]) if known else f'the last is {len(self.actions) - 1}'})"


@lru_cache(maxsize=8)
def numbering_of(compiled: Compiled) -> Numbering:
    """What is the scenario's own goes by the order of its names, so that the order of the file does not matter."""
    kinds = compiled.kinds
    fighters = [index for index, row in enumerate(compiled.rows["kinds"]) if not row.get("is_object")]
    parts = sorted({part.name for index in fighters for part in kinds[index].parts})
    is_field = _has_field_rules(compiled)
    actions = {index: sorted([*_own_actions(compiled, index, parts), *_FIELD_ACTIONS * is_field]) for index in fighters}
    shared = list(shared_actions())
    names = sorted({action.name for each in actions.values() for action in each})
    numbers = {name: number for number, name in enumerate(names, len(shared))}
    kind_names, conditions = sorted(kind.name for kind in kinds), sorted(compiled.conditions)
    places = {name: place for place, name in enumerate(kind_names)}
    action_space = ActionSpace(
        len(shared) + len(names),
        [(number, *action[1:]) for number, action in enumerate(shared)],
        [
            (places[kind.name], list({a.name: (numbers[a.name], *a[1:]) for a in actions.get(index, ())}.values()))
            for index, kind in enumerate(kinds)
        ],
        [_places(parts, [part.name for part in kind.parts]) for kind in kinds],
        _places(conditions, compiled.conditions),
        is_field,
    )
    features = (*shared_features(), *(f"has.{name}" for name in conditions), *(f"is.{name}" for name in kind_names))
    features += tuple(_field_features()) * is_field
    return Numbering((*(action.name for action in shared), *names), features, action_space)


def battles_within(budget: int, compiled: Compiled) -> int:
    """How many battles fit side by side in `budget` bytes, with their observations and masks: at least 1.

    It decides how battles are batched, so it is reckoned from the scenario and not from C's layout.
    """
    numbering, ground = numbering_of(compiled), compiled.scenario.map
    rows = 4 * len(numbering.features) + len(numbering.actions)
    cells = (ground.width + 2) * (ground.height + 2)
    hides = compiled.scenario.rules.fog or any(each.unseen for each in compiled.scenario.conditions.values())
    cell_bytes = _CELL_BYTES * (1 + len(compiled.hazards) + hides * len(compiled.teams))
    return max(1, budget // (_STATE_BYTES + rows + _CREATURE_BYTES * compiled.creature_count + cell_bytes * cells))


def _places(names: Sequence[str], among: Sequence[str]) -> list[int]:
    return [among.index(name) if name in among else NONE for name in names]


def _has_field_rules(compiled: Compiled) -> bool:
    """Doors among the `objects` do not count by themselves: policies that were trained among those must still fit."""
    return compiled.rulebook.has_field_rules or any("+" in row or "o" in row for row in compiled.scenario.map.rows)


def _field_features() -> Iterator[str]:
    own, near, angle = surroundings_layout()
    yield from own
    yield from (f"{field}.{bearing}" for bearing in BEARINGS for field in near)
    yield from (f"{who}.{field}" for _, _, who in _ENEMIES for field in angle)


def shared_features() -> Iterator[str]:
    yield from _SITUATION[:-1]
    yield from (f"{_SITUATION[-1]}.{bearing}" for bearing in BEARINGS)
    yield from (f"{who}.{field}" for _, _, who in _SELF + _ENEMIES + _ALLIES for field in _FIGURE)


def shared_actions() -> Iterator[_Action]:
    for verb in (Verb.END_TURN, Verb.DASH, Verb.STAND, Verb.DEFEND):
        yield _Action(verb.name.lower(), verb)
    for verb in (Verb.MOVE, Verb.STEP):
        for slot, bearing in enumerate(BEARINGS):
            yield _Action(f"{verb.name.lower()} {bearing}", verb, aimed=Aimed.BEARING, slot=slot)
    yield _Action("approach zone", Verb.APPROACH, aimed=Aimed.ZONE)
    for word, verb in (("approach", Verb.APPROACH), ("attack", Verb.USE)):
        for aimed, slot, who in _ENEMIES:
            yield _Action(f"{word} {who}", verb, aimed=aimed, slot=slot)


def _own_actions(compiled: Compiled, kind: int, parts: Sequence[str]) -> Iterator[_Action]:
    names, row = compiled.kinds[kind], compiled.rows["kinds"][kind]
    options = compiled.rows["options"][names.first_option :][: row["first_reaction"]]
    for index, option in enumerate(options):
        for aimed, slot, who in _TARGETS[option["aim"]]:
            yield _Action(f"use {names.options[index]} on {who}", Verb.USE, index, False, aimed, slot)
            if option["push_cost"] != NONE:
                yield _Action(f"push {names.options[index]} on {who}", Verb.USE, index, True, aimed, slot)
    if any(option["aim"] == Aim.AT_ALLY for option in options):
        yield from (_Action(f"approach {who}", Verb.APPROACH, aimed=aimed, slot=slot) for aimed, slot, who in _ALLIES)
    for slot, part in enumerate(parts):
        yield _Action(f"attack enemy0 in {part}", Verb.USE, aimed=Aimed.PART, slot=slot)
    for slot, weapon in enumerate(names.weapons):
        if row["weapons"][slot].get("capacity"):
            yield _Action(f"reload {weapon}", Verb.RELOAD, slot)
        if not row["always_ready"] >> slot & 1:
            yield _Action(f"draw {weapon}", Verb.DRAW, slot)
            yield _Action(f"pick_up {weapon}", Verb.PICK_UP, slot)
    for index, condition in enumerate(compiled.conditions):
        yield _Action(f"shake_off {condition}", Verb.SHAKE_OFF, index)
