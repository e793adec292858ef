"""What each number of an observation, and each action's number, means in a scenario."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray._compile import Compiled, compile_scenario
from affray._compile.rows import NONE
from affray.fastcore.core import Aim, Verb
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario
from affray.spec._names import quote
from affray.systems.engine import Aimed, Repertoire, layout

BEARINGS = ("ahead", "ahead_right", "right", "back_right", "back", "back_left", "left", "ahead_left")
ENEMIES, ALLIES, _SITUATION, _FIGURE = layout()

_SELF = ((Aimed.ONESELF, 0, "self"),)
_ENEMIES = tuple((Aimed.ENEMY, slot, f"enemy{slot}") for slot in range(ENEMIES))
_ALLIES = tuple((Aimed.ALLY, slot, f"ally{slot}") for slot in range(ALLIES))
_TARGETS = {Aim.AT_ENEMY: _ENEMIES, Aim.AT_CELL: _ENEMIES, Aim.AT_ALLY: _SELF + _ALLIES, Aim.AT_SELF: _SELF}


class _Offer(NamedTuple):
    """One action of one kind. Kinds whose offers have the same name share its number."""

    name: str
    verb: int
    option: int = NONE
    push: bool = False
    aimed: int = Aimed.NOTHING
    slot: int = 0


class Encoding:
    """The names of a scenario's `actions` and of an observation's `features`, each in order of number.

    With no scenario, it has those that every scenario begins with. Raises AffrayError.
    """

    VERSION: ClassVar[int] = 1
    """It changes whenever a release gives a number another meaning. Keep it with a trained policy."""

    actions: tuple[str, ...]
    features: tuple[str, ...]

    def __init__(self, scenario: Scenario | None = None) -> None:
        self.actions = tuple(offer.name for offer in _shared_offers())
        self.features = tuple(_shared_features())
        if scenario is not None:
            numbering = numbering_of(compiled_form(scenario))
            self.actions, self.features = numbering.actions, numbering.features

    def __repr__(self) -> str:
        return f"<Encoding {self.VERSION}: {len(self.actions)} actions, {len(self.features)} features>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Encoding) and (self.actions, self.features) == (other.actions, other.features)

    def __hash__(self) -> int:
        return hash((self.actions, self.features))


class Numbering(NamedTuple):
    actions: tuple[str, ...]
    features: tuple[str, ...]
    repertoire: Repertoire

    def blank_rows(self, count: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Observations and masks, yet to be filled."""
        return np.empty((count, len(self.features)), np.float32), np.empty((count, len(self.actions)), np.bool_)

    def name(self, number: int) -> str:
        known = 0 <= number < len(self.actions)
        return f"{number} ({quote(self.actions[number]) if known else f'the last is {len(self.actions) - 1}'})"


def compiled_form(scenario: object) -> Compiled:
    if not isinstance(scenario, Scenario):
        raise AffrayError(f"expected a Scenario, such as affray.load returns, not {quote(scenario)}")
    return compile_scenario(scenario)


@lru_cache(maxsize=8)
def numbering_of(compiled: Compiled) -> Numbering:
    """What is the scenario's own goes by the order of its names, so that the order of the file does not matter."""
    kinds = compiled.kinds
    fighters = [index for index, row in enumerate(compiled.rows["kinds"]) if not row.get("is_object")]
    parts = sorted({part.name for index in fighters for part in kinds[index].parts})
    offers = {index: sorted(_own_offers(compiled, index, parts)) for index in fighters}
    shared = list(_shared_offers())
    names = sorted({offer.name for each in offers.values() for offer in each})
    numbers = {name: number for number, name in enumerate(names, len(shared))}
    kind_names, conditions = sorted(kind.name for kind in kinds), sorted(compiled.conditions)
    places = {name: place for place, name in enumerate(kind_names)}
    repertoire = Repertoire(
        len(shared) + len(names),
        [(number, *offer[1:]) for number, offer in enumerate(shared)],
        [
            (places[kind.name], list({o.name: (numbers[o.name], *o[1:]) for o in offers.get(index, ())}.values()))
            for index, kind in enumerate(kinds)
        ],
        [_places(parts, [part.name for part in kind.parts]) for kind in kinds],
        _places(conditions, compiled.conditions),
    )
    features = (*_shared_features(), *(f"has.{name}" for name in conditions), *(f"is.{name}" for name in kind_names))
    return Numbering((*(offer.name for offer in shared), *names), features, repertoire)


def _places(names: Sequence[str], among: Sequence[str]) -> list[int]:
    return [among.index(name) if name in among else NONE for name in names]


def _shared_features() -> Iterator[str]:
    yield from _SITUATION[:-1]
    yield from (f"{_SITUATION[-1]}.{bearing}" for bearing in BEARINGS)
    yield from (f"{who}.{field}" for _, _, who in _SELF + _ENEMIES + _ALLIES for field in _FIGURE)


def _shared_offers() -> Iterator[_Offer]:
    for verb in (Verb.END_TURN, Verb.DASH, Verb.STAND, Verb.DEFEND):
        yield _Offer(verb.name.lower(), verb)
    for verb in (Verb.MOVE, Verb.STEP):
        for slot, bearing in enumerate(BEARINGS):
            yield _Offer(f"{verb.name.lower()} {bearing}", verb, aimed=Aimed.BEARING, slot=slot)
    yield _Offer("approach zone", Verb.APPROACH, aimed=Aimed.ZONE)
    for word, verb in (("approach", Verb.APPROACH), ("attack", Verb.USE)):
        for aimed, slot, who in _ENEMIES:
            yield _Offer(f"{word} {who}", verb, aimed=aimed, slot=slot)


def _own_offers(compiled: Compiled, kind: int, parts: Sequence[str]) -> Iterator[_Offer]:
    names, row = compiled.kinds[kind], compiled.rows["kinds"][kind]
    options = compiled.rows["options"][names.first_option :][: row["turn_option_count"]]
    for index, option in enumerate(options):
        for aimed, slot, who in _TARGETS[option["aim"]]:
            yield _Offer(f"use {names.options[index]} on {who}", Verb.USE, index, False, aimed, slot)
            if option["push_cost"] != NONE:
                yield _Offer(f"push {names.options[index]} on {who}", Verb.USE, index, True, aimed, slot)
    if any(option["aim"] == Aim.AT_ALLY for option in options):
        yield from (_Offer(f"approach {who}", Verb.APPROACH, aimed=aimed, slot=slot) for aimed, slot, who in _ALLIES)
    for slot, part in enumerate(parts):
        yield _Offer(f"attack enemy0 in {part}", Verb.USE, aimed=Aimed.PART, slot=slot)
    for slot, weapon in enumerate(names.weapons):
        if row["weapons"][slot].get("capacity"):
            yield _Offer(f"reload {weapon}", Verb.RELOAD, slot)
        if not row["always_ready"] >> slot & 1:
            yield _Offer(f"draw {weapon}", Verb.DRAW, slot)
            yield _Offer(f"pick_up {weapon}", Verb.PICK_UP, slot)
    for index, condition in enumerate(compiled.conditions):
        yield _Offer(f"shake_off {condition}", Verb.SHAKE_OFF, index)
