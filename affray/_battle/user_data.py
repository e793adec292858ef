"""The host's own data and components, which a battle carries."""

from typing import Any, TypeVar

from affray._battle.core import Who
from affray._battle.lookahead import Lookahead
from affray._spec.names import printable, quote
from affray.ecs._saved import copied, name_of
from affray.ecs._user_state import Dormant, user_state_of
from affray.fastcore.errors import AffrayError

T = TypeVar("T")


class UserData(Lookahead):
    @property
    def data(self) -> dict[str, Any]:
        """A table of your own, for what JSON can hold, and tuples. Clones, undo and saves carry it."""
        return user_state_of(self._engine).data

    def add_component(self, creature: Who, component: object) -> None:
        """Give a creature an instance of a saved class, in place of any that it has. Raises AffrayError."""
        id, cls = self._editor(creature).id, type(component)
        if isinstance(component, type):
            raise AffrayError(f"a component is an instance, such as {component.__name__}(), and not the class")
        name, state = name_of(cls), user_state_of(self._engine)
        copied(component, name)
        held = state.of(id).get(name)
        if held is not None and type(held) is not Dormant and type(held).__qualname__ != cls.__qualname__:
            raise _name_clash(name, type(held), cls)
        state.change(id, {name: component})

    def component(self, creature: Who, cls: type[T]) -> T:
        """A creature's instance of a saved class: the object itself, to read and change. Raises AffrayError."""
        held = self._held(creature, cls)
        if held is None:
            raise AffrayError(printable(f"{self.creature(creature).label} has no {cls.__name__}"))
        return held

    def has_component(self, creature: Who, cls: type) -> bool:
        """Whether a creature has an instance of a saved class. Raises AffrayError for any other class."""
        return self._held(creature, cls) is not None

    def remove_component(self, creature: Who, cls: type[T]) -> T:
        """Take a saved component off a creature, and return it. Raises AffrayError if it has none."""
        held = self.component(creature, cls)
        user_state_of(self._engine).change(self._editor(creature).id, {name_of(cls): None})
        return held

    def _held(self, creature: Who, cls: type[T]) -> T | None:
        name = name_of(cls)
        held = user_state_of(self._engine).of(self._editor(creature).id).get(name)
        if type(held) is Dormant:
            raise AffrayError(f"that {cls.__name__} holds a {quote(held.missing)}, and no saved class has that name")
        if held is None or isinstance(held, cls):
            return held
        raise _name_clash(name, type(held), cls)


def _name_clash(name: str, held: type, wanted: type) -> AffrayError:
    return AffrayError(
        f"two classes, {held.__qualname__} and {wanted.__qualname__}, are saved as {quote(name)}; "
        "give one another name with saved(name=...)"
    )
