"""The entities that stand for a battle's creatures, in its own esper world or in the host's."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count
from typing import Any

import esper

from affray.ecs._body import BodyPartHP, Conditions, Reach, Size
from affray.ecs._component import Component
from affray.ecs._identity import Identity, Position, Team
from affray.ecs._saved import NAMES
from affray.ecs._turn import ActionPoints, Intent
from affray.ecs._user_state import by_name, user_state_of
from affray.fastcore.bindings.rollback import all_or_nothing
from affray.fastcore.core import Arena, Editor, Status
from affray.fastcore.errors import AffrayError

ADOPTABLE: tuple[type[Component], ...] = (Team, Position, Size, Reach, BodyPartHP, Conditions, ActionPoints)
"""In the order of adoption: a change of size resets reach."""

_COMPONENTS: tuple[type[Component], ...] = (*ADOPTABLE, Identity, Intent)
_numbers = count(1)
_orphans: list[str] = []  # Worlds whose battles went while they were current.


def listed(components: object) -> list[object]:
    """One component, or several."""
    is_one = isinstance(components, Component) or type(components) in NAMES
    return [*components] if isinstance(components, Iterable) and not is_one else [components]


def built_on(entity: int) -> list[Component]:
    """An entity's components that a creature would adopt. A live place or team is only a view, and is passed over."""
    found = (esper.try_component(entity, sort) for sort in ADOPTABLE)
    return [each for each in found if each is not None and not (isinstance(each, Position | Team) and each._editor)]


def adoptable(components: Iterable[object]) -> list[Component]:
    """In the order of adoption, less the saved ones. Raises AffrayError unless each can be adopted, and is not live."""
    given: list[Any] = [each for each in components if type(each) not in NAMES]
    for each in given:
        if type(each) not in ADOPTABLE:
            names = ", ".join(sort.__name__ for sort in ADOPTABLE)
            raise AffrayError(f"a creature can adopt {names} and saved components; not a {type(each).__name__}")
        if each._editor:
            raise AffrayError(f"this {type(each).__name__} belongs to another creature; build a new one")
    return sorted(given, key=lambda each: ADOPTABLE.index(type(each)))


def adopt(editor: Editor, components: Iterable[Component]) -> None:
    """Write all the components' values to the creature and make them live; or raise AffrayError and do none of it."""
    if given := adoptable(components):
        with all_or_nothing(editor.arena):
            for each in given:
                each._write(each._of(editor))
        for each in given:
            each._editor = editor


class Visit:
    """A context in which another world is current, and the event bus stays the one that was in use.

    esper gives each world a bus, and takes a dead handler off whichever is current. With any other bus in place, the
    host's events would be lost, and its own bus would keep a dead handler that breaks every later dispatch.
    """

    __slots__ = ("_outer", "_own_bus", "_world")

    def __init__(self, world: str) -> None:
        self._world = world

    def __enter__(self) -> None:
        self._outer, bus = esper.current_world, esper.event_registry
        esper.switch_world(self._world)
        self._own_bus, esper.event_registry = esper.event_registry, bus

    def __exit__(self, *_: object) -> None:
        collects = gc.isenabled()
        gc.disable()  # No handler may die while the world has its own bus back, for esper to put away.
        try:
            if esper.current_world == self._world:
                esper.event_registry = self._own_bus
            esper.switch_world(self._outer)
        finally:
            if collects:
                gc.enable()
        for orphan in _orphans[:]:
            _orphans.remove(orphan)
            discard(orphan)

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Go back to the outer world for a while. If another is made current meanwhile, the visit ends in that one."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()


def discard(world: str) -> None:
    """Delete a world; later, if it is current."""
    if world == esper.current_world:
        _orphans.append(world)
    elif world in esper.list_worlds():
        esper.delete_world(world)


class EntityMap:
    """A battle's entities in one world. Nothing here refers to the Battle.

    The world must be current for every method but `take_in` and `show`, which make it a Mirror of the user's state.
    """

    def __init__(self, arena: Arena, world: str | None = None) -> None:
        self.world = world or f"affray-battle-{next(_numbers)}"
        self.entities: dict[int, int] = {}  # By creature.
        self._arena = arena
        self._views: dict[int, dict[type[Component], Component]] = {}
        self._shown: dict[int, dict[str, object]] = {}  # The saved components last seen on each creature's entity.
        self._state = user_state_of(arena)
        self._state.mirror_in(self.world, self)
        self._seen: object = None  # esper's list of Identities, when the entities were last looked at.
        self.filled = 0  # The count of creatures at the last `fill`.
        self._seen_dead: set[int] = set()

    def join(self, creature: int, entity: int, adopted: Iterable[Component] = ()) -> None:
        editor = Editor(self._arena, creature)
        views = {sort: sort._of(editor) for sort in _COMPONENTS} | {type(each): each for each in adopted}
        for view in views.values():
            esper.add_component(entity, view)
        self.entities[creature], self._views[creature] = entity, views
        self._take_in(creature)
        self._show(creature)

    def attach(self, creature: int, entity: int) -> None:
        """Join an entity that may have components to adopt."""
        if not isinstance(entity, int) or not esper.entity_exists(entity):
            raise AffrayError(f"the current esper world has no entity {entity!r:.40}")
        if esper.has_component(entity, Identity):
            raise AffrayError(f"entity {entity} stands for a creature already; detach that first")
        if creature in self.entities:
            raise AffrayError(f"creature {creature} is attached to entity {self.entities[creature]} already")
        found = built_on(entity)
        adopt(Editor(self._arena, creature), found)
        self.join(creature, entity, found)

    def leave(self, creature: int) -> None:
        """Take our components off its entity, and nothing else."""
        entity = self.entities.pop(creature)
        self._shown.pop(creature, None)
        for sort, view in self._views.pop(creature).items():
            if esper.try_component(entity, sort) is view:
                esper.remove_component(entity, sort)

    def fill(self) -> None:
        """Give each creature that is new an entity."""
        for creature in range(self._arena.count):
            if creature not in self.entities and Editor(self._arena, creature).status != Status.REMOVED:
                self.join(creature, esper.create_entity())
        self.filled = self._arena.count

    def forget_unmade(self, *, delete: bool) -> None:
        """After an undo."""
        for creature in [each for each in self.entities if each >= self._arena.count]:
            entity = self.entities[creature]
            self.leave(creature)
            if delete and esper.entity_exists(entity):
                esper.delete_entity(entity, immediate=True)

    def take_in(self, creatures: Iterable[int] | None = None) -> None:
        self._for_each(creatures, self._take_in)

    def show(self, creatures: Iterable[int] | None = None) -> None:
        self._for_each(creatures, self._show)

    def _for_each(self, creatures: Iterable[int] | None, do: Callable[[int], None]) -> None:
        ours = list(self.entities) if creatures is None else [each for each in creatures if each in self.entities]
        is_current = self.world == esper.current_world
        if ours and (is_current or self.world in esper.list_worlds()):
            visit: AbstractContextManager[None] = nullcontext() if is_current else Visit(self.world)
            with visit:
                for creature in filter(self._has_entity, ours):
                    do(creature)

    def _has_entity(self, creature: int) -> bool:
        entity = self.entities[creature]
        return esper.entity_exists(entity) and esper.try_component(entity, Identity) is self._views[creature][Identity]

    def _take_in(self, creature: int) -> None:
        if not NAMES:
            return
        found, shown = by_name(esper.components_for_entity(self.entities[creature])), self._shown.get(creature, {})
        if changed := {name: found.get(name) for name in found | shown if found.get(name) is not shown.get(name)}:
            self._shown[creature] = found
            self._state.change(creature, changed)

    def _show(self, creature: int) -> None:
        """Only what the state has changed is touched, so that other changes to the entity are still taken in."""
        if creature not in self._shown and creature not in self._state.components:
            return
        entity, shown = self.entities[creature], self._shown.get(creature, {})
        wanted = self._shown[creature] = by_name(self._state.components.get(creature, {}).values())
        for name in wanted | shown:
            old, new = shown.get(name), wanted.get(name)
            if old is not new:
                if old is not None and esper.try_component(entity, type(old)) is old:
                    esper.remove_component(entity, type(old))
                if new is not None:
                    esper.add_component(entity, new)

    def reconcile(self, enlist: Callable[[int], None] | None = None) -> None:
        """Remove the creatures whose entities were deleted, and adopt the components that were added. Then `enlist`
        each other entity that has a Team of its own, which it loses if that fails, so that the error comes once.

        esper answers a query with the same list until something changes, so this is nearly always two comparisons.
        A deferred delete changes only its set of dead entities, which is private; without that, all are looked at.
        """
        dead: set[int] | None = getattr(esper, "_dead_entities", None)
        if esper.get_component(Identity) is self._seen and dead == self._seen_dead:
            return
        for creature, entity in list(self.entities.items()):
            if self._has_entity(creature):
                self._take_in(creature)
                self._adopt_newcomers(creature, entity)
            else:
                self.leave(creature)
                Editor(self._arena, creature).remove()
        if enlist:
            for entity in sorted(entity for entity, team in esper.get_component(Team) if team._editor is None):
                try:
                    if esper.entity_exists(entity):
                        enlist(entity)
                except Exception:
                    esper.remove_component(entity, Team)
                    raise
        self._seen, self._seen_dead = esper.get_component(Identity), set(dead or ())

    def _adopt_newcomers(self, creature: int, entity: int) -> None:
        views = self._views[creature]
        if newcomers := [each for each in built_on(entity) if each is not views[type(each)]]:
            try:
                adopt(Editor(self._arena, creature), newcomers)
            except AffrayError:
                for each in newcomers:
                    esper.add_component(entity, views[type(each)])
                raise
            views.update({type(each): each for each in newcomers})
