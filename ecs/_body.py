"""The components of a creature's body."""

from collections.abc import Iterable, Iterator, Mapping, MutableSet
from typing import Any, Self

from affray.ecs._component import Component
from affray.fastcore.core import CELL_FEET, Editor
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

_MOST_REACH = 100


class Reach(Component):
    """A creature's natural reach. Weapons and limbs may add to it or have their own."""

    __slots__ = ()
    _SHOWN = ("feet",)

    def __init__(self, feet: int) -> None:
        super().__init__()
        self.feet = feet

    @property
    def feet(self) -> int:
        """From 5 to 100, in whole cells of 5 ft."""
        return self._editor.reach * CELL_FEET if self._editor else int(self._held("feet"))

    @feet.setter
    def feet(self, feet: int) -> None:
        cells = whole_number("reach in feet", feet, CELL_FEET, _MOST_REACH) // CELL_FEET
        if self._editor:
            self._editor.set_reach(cells)
        else:
            self._given["feet"] = cells * CELL_FEET

    @property
    def threat(self) -> int:
        """How far it threatens with what it has ready, in feet; 0 for not at all."""
        return self._live.threat * CELL_FEET


class Size(Component):
    """A creature's size. A change resets its footprint, natural reach and natural weapons' dice; it needs the room."""

    __slots__ = ()
    _SHOWN = ("name",)

    def __init__(self, name: str) -> None:
        super().__init__(name=name)

    @property
    def name(self) -> str:
        """From "fine" to "colossal"."""
        return self._names.size_name(self._editor.kind) if self._editor else str(self._held("name"))

    @name.setter
    def name(self, name: str) -> None:
        if self._editor:
            self._names.vary(self._editor, size=str(name))
        else:
            self._given["name"] = name


class BodyPartHP(Component, Mapping[str, int]):
    """A creature's hit points, and by name the pool of each part: `hp.total`, `hp["head"]`. All can be assigned.

    The total decides defeat: at 0 the creature dies, and above its nonlethal damage a fallen one gets up. The total and
    the pools change apart; `Battle.damage` and `Battle.heal` change both. Built with a total, it shares that out.
    """

    __slots__ = ()
    __eq__, __hash__ = object.__eq__, object.__hash__
    _SHOWN = ("total", "maximum", "parts")

    def __init__(
        self, total: int | None = None, maximum: int | None = None, parts: Mapping[str, int] | None = None
    ) -> None:
        super().__init__(total=total, maximum=maximum, parts=dict(parts or {}))

    def _write(self, view: Self) -> None:
        total, maximum = self._given.get("total"), self._given.get("maximum")
        if total is not None or maximum is not None:
            view._live.start_with(maximum if total is None else total, total if maximum is None else maximum)
        for part, pool in self._given["parts"].items():
            view[part] = pool
        view.nonlethal = self._given.get("nonlethal", view.nonlethal)

    @property
    def total(self) -> int:
        """Its hit points. More than `maximum` raises that too."""
        return self._editor.hp if self._editor else self._held("total")

    @total.setter
    def total(self, hp: int) -> None:
        self._assign("total", hp, Editor.set_hp)

    @property
    def maximum(self) -> int:
        """Its hit points when unhurt."""
        return self._editor.max_hp if self._editor else self._given.get("maximum") or self.total

    @maximum.setter
    def maximum(self, hp: int) -> None:
        self._assign("maximum", hp, Editor.set_max_hp)

    @property
    def nonlethal(self) -> int:
        """Its tally of nonlethal damage."""
        return self._editor.nonlethal if self._editor else self._given.get("nonlethal", 0)

    @nonlethal.setter
    def nonlethal(self, damage: int) -> None:
        self._assign("nonlethal", damage, Editor.set_nonlethal)

    @property
    def parts(self) -> dict[str, int]:
        """A copy of the pools."""
        if self._editor is None:
            return dict(self._given["parts"])
        return dict(zip(self._names.part_names(self._editor.kind), self._editor.pools(), strict=True))

    @property
    def wounded(self) -> tuple[str, ...]:
        """The parts that are disabled. Giving one any hit points mends it."""
        wounds = self._live.wounds
        return tuple(name for index, name in enumerate(self) if wounds >> index & 1)

    def wound(self, part: str) -> None:
        """Empty a part's pool and disable it."""
        self._live.wound(self._index(part))

    def _index(self, part: str) -> int:
        kind = self._live.kind
        try:
            return self._names.part_index(kind, part)
        except AffrayError as error:
            raise _NoSuchPart(*error.args) from None

    def __getitem__(self, part: str) -> int:
        return self._editor.pools()[self._index(part)] if self._editor else self._given["parts"][part]

    def __setitem__(self, part: str, hp: int) -> None:
        if self._editor:
            self._editor.set_pool(self._index(part), hp)
        else:
            self._given["parts"][part] = hp

    def __iter__(self) -> Iterator[str]:
        return iter(self.parts)

    def __len__(self) -> int:
        return len(self.parts)


class _NoSuchPart(AffrayError, KeyError):
    __str__ = AffrayError.__str__


class Conditions(Component, MutableSet[str]):
    """A creature's conditions, as a set of names. One that a wound imposes stays until the part is healed.

    Built on its own, it replaces those of the creature that adopts it, but for the ones that its kind always has.
    """

    __slots__ = ()

    def __init__(self, *names: str | Iterable[str]) -> None:
        super().__init__()
        for given in names:
            for name in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
                self.add(name)

    @classmethod
    def _from_iterable(cls, names: Iterable[Any]) -> set[Any]:
        return set(names)

    def _write(self, view: Self) -> None:
        names = view._names
        wanted = {names.conditions[names.condition_index(name)]: terms for name, terms in self._given.items()}
        for name in set(view) - set(names.innate_conditions(view._live.kind)):
            view.discard(name)
        for name, (rounds, value, lasting) in wanted.items():
            view.add(name, rounds=rounds, value=value, lasting=lasting)

    def add(self, name: str, *, rounds: int | None = None, value: int | None = None, lasting: bool = False) -> None:
        """Give it a condition, unless it is immune. See `Battle.apply_condition`."""
        if self._editor:
            condition = self._names.condition_index(name)
            self._editor.afflict(condition, self._names.terms(condition, rounds, value, lasting))
        else:
            self._given[name] = (rounds, value, lasting)

    def discard(self, name: str) -> None:
        """End a condition, if it has it."""
        if self._editor:
            self._editor.recover(self._names.condition_index(name))
        else:
            self._given.pop(name, None)

    def clear(self) -> None:
        """End all that can be ended."""
        for name in self:
            self.discard(name)

    def __contains__(self, name: object) -> bool:
        """Raises AffrayError for a name that is no condition, which is nearly always a typo."""
        if self._editor is None:
            return name in self._given
        wanted = self._names.condition_index(name)
        return any(condition == wanted for condition, _, _ in self._editor.conditions())

    def __iter__(self) -> Iterator[str]:
        if self._editor is None:
            return iter(list(self._given))
        return iter([self._names.conditions[condition] for condition, _, _ in self._editor.conditions()])

    def __len__(self) -> int:
        return len(self._editor.conditions() if self._editor else self._given)

    def __repr__(self) -> str:
        if self._editor and self._editor.is_undone:
            return super().__repr__()
        return f"Conditions({', '.join(map(repr, self))})"
