"""What the host keeps in a battle: a table of data, and each creature's saved components."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

from affray.ecs._saved import NAMES, Unregistered, assign, attributes, copied, decoded, encoded, weight
from affray.fastcore.core import Arena
from affray.fastcore.errors import AffrayError
from affray.fastcore.records import record

_DATA = "battle.data"


@record
class Dormant:
    """A component that was read before its class, or one within it, was registered."""

    text: str  # Its fields, as JSON.
    missing: str  # The name of that class.


class Mirror(Protocol):
    """A world whose entities bear the same objects."""

    def take_in(self, creatures: Iterable[int] | None = None) -> None:
        """Have the state take what the host has added to these creatures' entities, or removed; by default, to all."""

    def show(self, creatures: Iterable[int] | None = None) -> None:
        """Make their entities agree with the state."""


class Memory(NamedTuple):
    """A state at one moment."""

    data: dict[str, Any]
    components: dict[int, dict[str, tuple[object, object]]]  # Each object, and a copy of how it was.
    size: int  # About, in bytes.


def user_state_of(arena: Arena) -> "UserState":
    """It is made on first use, so that a battle that has none pays nothing."""
    if arena.user_state is None:
        arena.user_state = UserState()
    state: UserState = arena.user_state
    return state


class UserState:
    """Whatever copies it raises AffrayError for a value that a save could not hold, having changed nothing."""

    def __init__(self) -> None:
        self.data: dict[str, Any] = {}
        self.components: dict[int, dict[str, object]] = {}  # By creature and name. No inner table is empty.
        self._mirrors: WeakValueDictionary[str, Mirror] | None = None  # By world.

    def __bool__(self) -> bool:
        return bool(self.data or self.components)

    @property
    def mirrors(self) -> list[Mirror]:
        return list(self._mirrors.values()) if self._mirrors else []

    def mirror_in(self, world: str, mirror: Mirror) -> None:
        if self._mirrors is None:
            self._mirrors = WeakValueDictionary()
        self._mirrors[world] = mirror

    def of(self, creature: int) -> Mapping[str, object]:
        """A creature's components by name, with all that was done to its entities, and those that can be woken."""
        for mirror in self.mirrors:
            mirror.take_in([creature])
        held = self.components.get(creature, {})
        woken = {name: _read(name, json.loads(each.text)) for name, each in held.items() if type(each) is Dormant}
        if woken:
            self.change(creature, woken)
        return held

    def change(self, creature: int, components: Mapping[str, object | None]) -> None:
        """Set components by name; None removes one."""
        held = self.components.setdefault(creature, {})
        for name, component in components.items():
            if component is None:
                held.pop(name, None)
            else:
                held[name] = component
        if not held:
            del self.components[creature]
        for mirror in self.mirrors:
            mirror.show([creature])

    def copy(self) -> "UserState":
        twin = UserState()
        twin.data = copied(self.data, _DATA, with_classes=False)
        twin.components = {
            creature: {name: _copy(creature, name, each) for name, each in held.items()}
            for creature, held in self.components.items()
        }
        return twin

    def memory(self) -> Memory:
        twin = self.copy()
        components = {
            creature: {name: (each, twin.components[creature][name]) for name, each in held.items()}
            for creature, held in self.components.items()
        }
        return Memory(twin.data, components, weight([twin.data, twin.components]))

    def restore(self, memory: Memory | None) -> None:
        """Go back, using the memory up. The table and the components stay the objects that the host may hold."""
        self.data.clear()
        self.components = {}
        if memory:
            self.data.update(memory.data)
            for creature, held in memory.components.items():
                self.components[creature] = {
                    name: each if type(each) is Dormant else assign(each, attributes(earlier))
                    for name, (each, earlier) in held.items()
                }
        for mirror in self.mirrors:
            mirror.show()

    def dump(self) -> dict[str, Any]:
        """As JSON."""
        components = {str(creature): dump_components(creature, held) for creature, held in self.components.items()}
        return {"data": encoded(copied(self.data, _DATA, with_classes=False)), "components": components}

    @classmethod
    def load(cls, dumped: Mapping[str, Any], count: int) -> "UserState":
        """From what `dump` gave, for a battle of `count` creatures."""
        state = cls()
        try:
            state.data = copied(decoded(dumped["data"]), _DATA, with_classes=False)
        except Unregistered:
            raise AffrayError(f"{_DATA} holds an object") from None
        state.components = {int(id): read_components(held) for id, held in dumped["components"].items() if held}
        if not (isinstance(state.data, dict) and all(0 <= id < count for id in state.components)):
            raise AffrayError("its data is no table, or a component is no creature's")
        return state


def _copy(creature: int, name: str, component: object) -> object:
    return component if type(component) is Dormant else copied(component, f"creature {creature}'s {name}")


def dump_components(creature: int, components: Mapping[str, object]) -> dict[str, Any]:
    """Each one's fields as JSON, by name. Raises AffrayError."""
    return {
        name: json.loads(each.text) if type(each) is Dormant else encoded(attributes(_copy(creature, name, each)))
        for name, each in components.items()
    }


def read_components(dumped: object) -> dict[str, object]:
    """The reverse. Raises AffrayError."""
    if not isinstance(dumped, dict) or not all(type(k) is str and type(v) is dict for k, v in dumped.items()):
        raise AffrayError("saved components are tables of fields, by name")
    return {name: _read(name, fields) for name, fields in dumped.items()}


def _read(name: str, fields: dict[str, Any]) -> object:
    try:
        return copied(decoded({"$": "saved", "name": name, "fields": fields}), f"{name!r:.40}")
    except Unregistered as error:
        try:
            return Dormant(json.dumps(fields, allow_nan=False), error.args[0])
        except (TypeError, ValueError, RecursionError):
            raise AffrayError(f"the data of the component {name!r:.40} is not JSON") from None


def by_name(components: Iterable[object]) -> dict[str, object]:
    """Those that are of saved classes."""
    return {NAMES[type(each)]: each for each in components if type(each) in NAMES}
