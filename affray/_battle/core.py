"""A battle's clock, its events and its esper worlds."""

import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any, Self, SupportsIndex, TypeVar, overload

import esper

from affray._battle.backlog import Backlog
from affray._battle.bot import Bot
from affray._battle.combatant import Combatant
from affray._battle.feed import Feed, Subscription, raise_first
from affray._battle.fog import Witness
from affray._battle.lexicon import Lexicon
from affray._compile import Compiled
from affray.ecs._worlds import EntityMap, Visit, discard
from affray.events import Event
from affray.fastcore.core import Editor, Stop
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.systems._processors import STOCK, VictoryProcessor
from affray.systems.engine import Engine

Who = SupportsIndex | str
"""A creature, its id, or a named unit's name."""

E = TypeVar("E", bound=Event)

_SLICE = 2_000  # Creature-ticks between looks at signals: usually under a millisecond, and a second at the limits.
_STILL_GOING = int(Stop.STILL_GOING)


class _Pass(Visit):
    """One run of the Processors."""

    __slots__ = ("acting", "errors")

    acting: bool  # If not, the stock ones only judge the battle.
    errors: list[Exception]  # The subscribers', which wait for the end of the tick.


class Core:
    # A clone sets `_engine` alone, and leaves the rest to these defaults.
    _engine: Engine
    _feed: Feed | None = None
    _entity_map: EntityMap | None = None  # In its own world, once that has been opened.
    _guests: Mapping[str, EntityMap] = MappingProxyType({})  # In the host's worlds, by name.
    _pass: _Pass | None = None  # While the Processors run.
    _rules: tuple[tuple[int, Callable[[Any], object]], ...] = ()  # The host's, each with its moment.
    _rule_errors: tuple[BaseException, ...] = ()  # They wait for the end of the tick or the change.
    _bots: Mapping[int, Bot | None] = MappingProxyType({})  # By team. For None, the tactical AI is to take over.
    _is_asking: bool = False  # While a bot decides.

    @property
    def _lexicon(self) -> Lexicon:
        lexicon: Lexicon = self._engine.lexicon
        return lexicon

    @property
    def _compiled(self) -> Compiled:
        return self._lexicon.compiled

    def _editor(self, creature: Who) -> Editor:
        engine = self._engine
        if type(creature) is int and 0 <= creature < engine.count:
            return Editor(engine, creature)
        if isinstance(creature, str):
            return Editor(engine, self._lexicon.id_named(engine, creature))
        return Editor(engine, whole_number("a creature's id", creature, 0, engine.count - 1))

    def creature(self, creature: Who) -> Combatant:
        """The live view of the creature of an id, or of a named unit. Raises AffrayError if there is none."""
        return Combatant(self._editor(creature))

    def tick(self) -> None:
        """Let each creature of the active group take one action. Nothing happens while a human must act or answer.

        A bot's creatures act one at a time. If a change of yours has decided the battle, it ends instead.
        """
        if self._entity_map is None and self._feed is None and not (self._rules or self._bots):
            if self._guests:
                self._reconcile_guests()
            self._engine.tick()
        else:
            self._catch_up("tick")
            acting = not self._is_decided()
            if not (acting and self._bots and self._tick_for_bot()):
                self._tick(acting=acting)

    def _tick_for_bot(self) -> bool:
        """If the battle waits for a bot, tick with what that decides. Say whether it did."""
        raise NotImplementedError

    def _tick(self, *, acting: bool = True, has_acted: bool = False) -> None:
        """Run the systems, or without `acting` only judge; then judge what the subscribers did about it.

        If the engine `has_acted`, it has run all but the victory system.
        """
        errors: list[Exception] = []
        self._run_systems(acting and not has_acted, errors)
        if acting and self._is_decided():
            self._run_systems(False, errors)
        if self._rule_errors:
            self._raise_rule_errors()
        if errors:
            raise_first(errors)

    def _raise_rule_errors(self) -> None:
        if self._rule_errors and not self._engine.is_in_rule:
            (first, *others), self._rule_errors = self._rule_errors, ()
            if others:
                first.add_note(f"Rules raised {len(others):,} more after this, the last being {others[-1]!r}.")
            raise first

    def _is_decided(self) -> bool:
        """Whether the host's changes have decided the battle, and it is for the stock system to say so."""
        if not self._engine.is_decided():
            return False
        if self._entity_map is None:
            return True
        with Visit(self._entity_map.world):
            return esper.get_processor(VictoryProcessor) is not None

    def _run_systems(self, acting: bool, errors: list[Exception]) -> None:
        if self._entity_map:
            self._process(self._entity_map, acting, errors)
        else:
            if acting:
                self._engine.tick_until_victory()
            if self._feed and self._engine.would_end():
                self._hear(errors, urgent=True)
            self._engine.run_victory()
        if self._feed or self._guests:
            self._hear(errors)

    def _process(self, entity_map: EntityMap, acting: bool, errors: list[Exception]) -> None:
        current = _Pass(entity_map.world)
        current.acting, current.errors = acting, errors
        feed = self._feed = self._feed or Feed(self._engine)
        outer, feed.tick = feed.tick, []  # A subscriber may run a tick within this one.
        self._engine.keep_log(True)
        try:
            with current:
                self._pass = current
                try:
                    esper.process(self)
                finally:
                    self._pass = None
                    self._seat_newcomers()
                    self._reconcile_own()
        finally:
            feed.tick = outer
            if self._feed is feed and not feed.is_wanted:
                self._feed = None
                self._engine.keep_log(False)
            if self._entity_map is not entity_map:  # A subscriber closed it.
                discard(entity_map.world)

    def _ready_engine(self) -> Engine | None:
        """For the Processors. It spells out `_reconcile_own`, to save each of them a call."""
        entity_map = self._entity_map
        if entity_map and entity_map.world == esper.current_world:
            entity_map.reconcile(self._enlist)
        return self._engine if self._pass is None or self._pass.acting else None

    def _run_victory(self) -> None:
        """For the Processor. The subscribers are called as between ticks: in the caller's world, and free to act."""
        self._seat_newcomers()
        self._reconcile_own()
        if self._feed and (current := self._pass) and self._engine.would_end():
            self._pass = None
            try:
                with current.suspended():
                    self._hear(current.errors, urgent=True)
            finally:
                self._pass = current
        self._engine.run_victory()

    def _hear(self, errors: list[Exception], *, urgent: bool = False) -> None:
        """Take in what was done to the entities, and tell the subscribers; again, if they fell or raise anybody.

        Their other writes to components wait for the next time, or a handler that writes on `Updated` would never end.
        """
        self._reconcile()
        while feed := self._feed:
            feed.collect()
            if not feed.has_calls:
                return
            standing = self._engine.standing
            feed.deliver(errors, urgent=urgent)
            self._reconcile()
            if standing == self._engine.standing:
                return

    def _demand_rest(self, verb: str) -> None:
        if self._engine.is_in_rule:
            raise AffrayError(f"a rule runs inside an action, and cannot {verb} its own battle")
        if self._is_asking:
            raise AffrayError(f"a bot cannot {verb} its own battle; return an Action, and try things on a clone")
        if self._pass:
            raise AffrayError(f"a Processor cannot {verb} its own battle in the middle of a tick; write an Intent")

    def _catch_up(self, verb: str) -> None:
        """Have the host's changes taken in and heard of, before anything is judged."""
        if self._pass or self._is_asking or self._engine.is_in_rule:
            self._demand_rest(verb)
        if self._feed:
            errors: list[Exception] = []
            self._hear(errors)
            raise_first(errors)
        elif self._guests or (self._entity_map and self._entity_map.world == esper.current_world):
            self._reconcile()

    def _advance(self, progress: Callable[[Self], object] | None = None) -> int:
        """Tick until the battle is over or waits for a human, and return the Stop."""
        stop = self._advance_stock(progress)
        while self._bots and self._tick_for_bot():
            if progress:
                progress(self)
            stop = self._advance_stock(progress)
        return stop

    def _advance_stock(self, progress: Callable[[Self], object] | None) -> int:
        """Tick until the engine stops, and return the Stop."""
        stop = self._stop()
        while stop == _STILL_GOING:
            feed = self._feed
            if self._entity_map is not None or self._rules or (feed and feed.has_calls):
                self._tick()
            elif feed:
                self._engine.advance_until_logged(feed.interest.awaited, _SLICE)
                self._tick(has_acted=True)
            else:
                self._engine.advance(_SLICE)
            if progress:
                progress(self)
            stop = self._stop() if progress or self._engine.is_decided() else self._engine.stop()
        return stop

    def _stop(self) -> int:
        """The Stop, once the host's changes have been judged."""
        self._catch_up("advance")
        if self._is_decided():
            self._tick(acting=False)
        return self._engine.stop()

    @property
    def events(self) -> bool:
        """Whether events are kept for `drain`. It can be assigned."""
        return self._feed is not None and self._feed.queue is not None

    @events.setter
    def events(self, wanted: bool) -> None:
        with self._tuning() as feed:
            feed.queue = (feed.queue or Backlog()) if wanted else None

    @contextmanager
    def _tuning(self) -> Iterator[Feed]:
        """Change who listens. The engine logs only what somebody wants."""
        feed = self._feed or Feed(self._engine)
        feed.collect()
        yield feed
        self._feed = feed if feed.is_wanted else None
        feed.tune()

    def _collect(self) -> None:
        if self._feed and not self._engine.is_consulting:
            self._feed.collect()

    def _publish(self) -> None:
        """Settle what the host's changes have set off, and have it all heard of."""
        self._engine.settle()
        self._seat_newcomers()
        self._collect()
        errors: list[Exception] = []
        if self._feed and not (self._pass or self._engine.is_in_rule):
            self._feed.deliver(errors)
            self._collect()  # What the subscribers wrote to components.
        if not self._pass:
            self._raise_rule_errors()
        raise_first(errors)

    def _seat_newcomers(self) -> None:
        """Give entities to those that were summoned."""
        if self._entity_map and self._entity_map.filled != self._engine.count:
            with Visit(self._entity_map.world):
                self._entity_map.fill()

    def _announce(self, event: Event, *, recorded: bool = True) -> None:
        """Post an event of the host's, after all that the engine has logged."""
        if self._feed:
            self._feed.collect()
            self._feed.post([event], recorded=recorded)

    def drain(self, *, team: str | None = None) -> list[Event]:
        """The events since the last call, in order. Raises AffrayError unless `events` is on.

        With a `team`, they are what its side knows of those since the last call for that team.
        """
        index = None if team is None else self._lexicon.team_index(team)
        self._publish()
        if self._feed is None or self._feed.queue is None:
            raise AffrayError("events are not being kept; pass events=True to Battle, or set battle.events = True")
        queue = self._feed.queue
        return queue.drain() if index is None else queue.drain_for(index, self._lexicon.side_of(index))

    @property
    def tick_events(self) -> tuple[Event, ...]:
        """For a Processor of the battle's world: the events of this tick so far. `drain` still gets them.

        It needs no `events=True`. Raises AffrayError between ticks.
        """
        feed = self._feed
        if feed is None or feed.tick is None:
            raise AffrayError("only a Processor of the battle's world has a tick's events; use drain() or subscribe()")
        feed.collect()
        return tuple(feed.tick)

    @overload
    def subscribe(self, handler: Callable[[Event], object], /, *, team: str | None = None) -> None: ...
    @overload
    def subscribe(self, handler: Callable[[E], object], /, *types: type[E], team: str | None = None) -> None: ...
    def subscribe(self, handler: Callable[[E], object], /, *types: type[E], team: str | None = None) -> None:
        """Call `handler(event)` for every event from now on, or for those of some types. It needs no `events=True`.

        Handlers are held strongly, and called in order of subscription after each tick or change, in the esper world
        of the caller. They hear of a last blow before the battle is decided. What one raises reaches the caller when
        the tick or change is done. With a `team`, they hear only what its side knows. Raises AffrayError for what is
        not a handler, a type of event or a team.
        """
        if not callable(handler) or (isinstance(handler, type) and issubclass(handler, Event)):
            raise AffrayError("subscribe takes a function, and then any types of event")
        if not all(isinstance(each, type) and issubclass(each, Event) for each in types):
            raise AffrayError("the types of event are classes from affray.events, such as Damaged")
        witness = None if team is None else Witness(self._lexicon.side_named(team))
        with self._tuning() as feed:
            feed.subscriptions.append(Subscription(handler, types or (Event,), witness))

    def unsubscribe(self, handler: Callable[[E], object]) -> None:
        """Stop calling a handler. Raises AffrayError if it is not subscribed."""
        if not (self._feed and any(each.handler == handler for each in self._feed.subscriptions)):
            raise AffrayError("that handler is not subscribed")
        with self._tuning() as feed:
            feed.subscriptions = [each for each in feed.subscriptions if each.handler != handler]

    @contextmanager
    def world(self) -> Iterator[Self]:
        """Within the block, esper's functions see the battle's own world: its creatures' entities, and the systems.

        From the first use on, the battle ticks through `esper.process`, with the same results. Raises AffrayError at
        the end if a component that was added cannot be adopted.
        """
        if self._guests:
            self._reconcile_guests()
        entity_map = self._entity_map or self._open_world()
        try:
            with Visit(entity_map.world):
                try:
                    yield self
                finally:
                    if not self._pass and entity_map.world == esper.current_world:
                        esper.clear_dead_entities()
                        self._reconcile_own()
        finally:
            if self._entity_map is not entity_map:  # It was closed inside the block.
                discard(entity_map.world)
        self._publish()

    def _open_world(self) -> EntityMap:
        entity_map = self._entity_map = EntityMap(self._engine)
        with Visit(entity_map.world):
            for processor in STOCK:
                esper.add_processor(processor(), processor.priority)
            entity_map.fill()
        weakref.finalize(self, discard, entity_map.world).atexit = False
        return entity_map

    def entity(self, creature: Who) -> int:
        """A creature's entity in the current world, if it is attached there; otherwise in the battle's own.

        Raises AffrayError if it has none.
        """
        id, guest = self._editor(creature).id, self._guests.get(esper.current_world)
        entity_map = guest if guest and id in guest.entities else self._entity_map or self._open_world()
        if id not in entity_map.entities:
            raise AffrayError(f"creature {id} was removed, and has no entity")
        return entity_map.entities[id]

    def attach(self, creature: Who, entity: int | None = None) -> int:
        """Put a creature's components on an entity of your current world, or on a new one, and return the entity.

        Components that you built and added to it beforehand are adopted. Deleting it removes the creature. Raises
        AffrayError if either is attached already.
        """
        id, world = self._editor(creature).id, esper.current_world
        if self._entity_map and self._entity_map.world == world:
            raise AffrayError("attach is for a world of your own; call it outside `with battle.world()`")
        self._reconcile()
        guest = self._guests.get(world) or EntityMap(self._engine, world)
        if entity is None and id not in guest.entities:
            entity = esper.create_entity()
        guest.attach(id, guest.entities[id] if entity is None else entity)
        self._guests = {**self._guests, world: guest}
        self._publish()
        return guest.entities[id]

    def detach(self, creature: Who | None = None) -> None:
        """Take a creature's components, or every creature's, off your entities. The entities and creatures stay.

        Saved components are yours, so they stay on both.
        """
        id = None if creature is None else self._editor(creature).id
        for guest in self._living_guests():
            with Visit(guest.world):
                for each in list(guest.entities) if id is None else guest.entities.keys() & {id}:
                    guest.take_in([each])
                    guest.leave(each)
        self._guests = {world: guest for world, guest in self._guests.items() if guest.entities}

    def _living_guests(self) -> list[EntityMap]:
        worlds = esper.list_worlds()
        self._guests = {world: guest for world, guest in self._guests.items() if world in worlds}
        return list(self._guests.values())

    def _reconcile(self) -> None:
        if self._guests:
            self._reconcile_guests()
        self._reconcile_own()

    def _reconciled(self) -> Engine:
        self._reconcile()
        return self._engine

    def _reconcile_own(self) -> None:
        """Its own world can change only while it is current, and is reconciled whenever it is left."""
        entity_map = self._entity_map
        if entity_map and entity_map.world == esper.current_world:
            entity_map.reconcile(self._enlist)

    def _enlist(self, entity: int) -> None:
        """Make a creature of an entity that the host has created in the battle's own world."""
        raise NotImplementedError

    def _reconcile_guests(self) -> None:
        if len(self._guests) == 1 and (guest := self._guests.get(esper.current_world)):
            guest.reconcile()
        else:
            for guest in self._living_guests():
                with Visit(guest.world):
                    guest.reconcile()

    def close(self) -> None:
        """Delete its esper world now, detach its creatures and stop its events. It can still be read, and run."""
        self._demand_rest("close")
        self.detach()
        if self._entity_map:
            discard(self._entity_map.world)
        self._entity_map = self._feed = None
        self._engine.keep_log(False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
