"""What one side knows: figures and events, without the creatures that are hidden from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from affray import events
from affray._battle.combatant import Combatant
from affray._battle.lexicon import Lexicon
from affray.events import Event, Figure
from affray.events._figures import unknown
from affray.events._scene import footprint
from affray.fastcore.actions import Action, Cell
from affray.fastcore.core import NONE, Arena, Reader

_ROLES = ("creature", "target", "source", "other", "summoner")
_JOURNEYS = ("move", "approach", "step")


class Trace(NamedTuple):
    """What the sides know of one creature."""

    side: int
    last_seen: Mapping[int, Cell | None]  # For each side from which it is hidden.


class Knowledge(NamedTuple):
    """All that it takes to tell a side of some events later: how things stood just after them."""

    lexicon: Lexicon
    traces: Mapping[int, Trace]  # Of every creature that they mention.
    figures: Mapping[int, Figure]  # Of those that were sighted or lost.


def is_hidden(onlooker: Reader, creature: int) -> bool:
    """From the onlooker's side. So is an id that nobody has, or a side could count the enemy's newcomers."""
    arena = onlooker.arena
    if not arena.hides or creature < 0:
        return False
    side = arena.lexicon.side_of(onlooker.team)
    return creature >= arena.count or (side != NONE and bool(Reader(arena, creature).hidden_from >> side & 1))


def known_figures(arena: Arena, side: int, figures: Sequence[Figure]) -> list[Figure]:
    """Of every creature's figure, as they are now."""
    return _veiled(arena.lexicon, side, figures, {figure.id: _trace(arena, figure.id) for figure in figures})


def knowledge_of(arena: Arena, found: Sequence[Event]) -> Knowledge | None:
    """For the latest events. None if the battle hides nobody."""
    if not arena.hides:
        return None
    mentioned = {id for event in found for id in _mentions(event)}
    sightings = {event.creature for event in found if isinstance(event, events.Sighted | events.Lost)}
    figures = {id: Combatant(Reader(arena, id)).figure() for id in sightings}
    return Knowledge(arena.lexicon, {id: _trace(arena, id) for id in mentioned}, figures)


def _mentions(event: Event) -> Iterator[int]:
    match event:
        case events.Updated(figure) | events.Spawned(figure):
            yield figure.id
        case events.Rewound():
            yield from range(len(event.figures))
        case events.Acted(action=Action(target=int(target))):
            yield target
    yield from (id for role in _ROLES if (id := getattr(event, role, None)) is not None)


def _trace(arena: Arena, id: int) -> Trace:
    reader = Reader(arena, id)
    bits = reader.hidden_from
    last_seen = {side: reader.last_seen(side) for side in range(bits.bit_length()) if bits >> side & 1}
    return Trace(arena.lexicon.side_of(reader.team), last_seen)


def _blank(lexicon: Lexicon, figure: Figure, last_seen: Cell | None) -> Figure:
    if last_seen is None:
        return unknown(figure.id)
    known = replace(unknown(figure.id), kind=figure.kind, label=figure.label, size=figure.size, team=figure.team)
    return _put(lexicon, known, last_seen)


def _put(lexicon: Lexicon, figure: Figure, cell: Cell) -> Figure:
    cells = footprint(lexicon.compiled.scenario.rules.grid, figure.size, cell)
    return replace(figure, status="active", cell=cell, cells=cells)


def _veiled(lexicon: Lexicon, side: int, figures: Iterable[Figure], traces: Mapping[int, Trace]) -> list[Figure]:
    shown = [
        _blank(lexicon, figure, last_seen[side]) if side in (last_seen := traces[figure.id].last_seen) else figure
        for figure in figures
    ]
    while len(shown) > lexicon.compiled.creature_count and not shown[-1].kind:
        shown.pop()
    return shown


class Witness:
    """One side, as it hears of each batch of events in turn."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.blanks: dict[int, Figure] = {}  # As it was last shown those that it has lost.

    def hear(self, found: Sequence[Event], knowledge: Knowledge | None) -> list[tuple[int, Event]]:
        """What it learns from them, each with the index of the event that it comes from."""
        return list(enumerate(found)) if knowledge is None else _Account(self, found, knowledge).told()


class _Account:
    def __init__(self, witness: Witness, found: Sequence[Event], knowledge: Knowledge) -> None:
        self.side, self.blanks, self.found = witness.side, witness.blanks, found
        self.lexicon, self.traces, self.figures = knowledge
        self.teams = self.lexicon.teams_of(self.side)
        self.hidden = {id for id, trace in self.traces.items() if self.side in trace.last_seen}
        self.stale: dict[int, None] = {}  # Those sighted, that still lack an Updated.
        self.hp: dict[int, int] = {}  # By the index of a Sighted: its creature's at that moment.
        hp = {id: figure.hp for id, figure in self.figures.items()}
        for index, event in reversed(list(enumerate(found))):  # Back to how things stood before the first.
            match event:
                case events.Sighted(creature, self.teams):
                    self.hidden.add(creature)
                    self.hp[index] = min(hp[creature], self.figures[creature].max_hp)
                case events.Lost(creature, self.teams):
                    self.hidden.discard(creature)
                case events.Damaged():
                    hp[event.creature] = event.hp + event.amount * (not event.nonlethal)
                case events.Healed():
                    hp[event.creature] = max(1, event.hp - event.amount)

    def told(self) -> list[tuple[int, Event]]:
        told: list[tuple[int, Event]] = []
        for index, happened in enumerate(self.found):
            for event in self.tell(index, happened):
                last = told[-1][1] if told else None
                if (
                    isinstance(event, events.Moved)
                    and isinstance(last, events.Moved)
                    and last.creature == event.creature
                ):
                    told[-1] = index, events.Moved(event.creature, last.path + event.path)  # No sign of what split it.
                else:
                    told.append((index, event))
        return told + [(len(self.found), event) for event in self.updates()]

    def updates(self) -> list[Event]:
        stale, self.stale = self.stale, {}
        return [events.Updated(self.figures[id]) for id in stale]

    def tell(self, index: int, event: Event) -> list[Event]:
        match event:
            case events.Sighted(creature, self.teams, cell):
                self.hidden.discard(creature)
                self.blanks.pop(creature, None)
                self.stale[creature] = None
                return [events.Updated(replace(self.as_sighted(creature, cell), hp=self.hp[index])), event]
            case events.Lost(creature, self.teams, cell):
                self.hidden.add(creature)
                self.stale.pop(creature, None)
                self.blanks[creature] = _blank(self.lexicon, self.figures[creature], cell)
                return [event, events.Updated(self.blanks[creature])]
            case events.Sighted() | events.Lost():
                return []
            case events.Updated(figure) | events.Spawned(figure) if figure.id in self.hidden:
                return self.revised(figure)
            case events.Updated(figure):
                self.stale.pop(figure.id, None)
            case events.Spawned(figure) if self.side in self.traces[figure.id].last_seen:
                return [self.censored(replace(event, figure=self.as_sighted(figure.id, self.first_seen(figure.id))))]
            case events.Rewound():
                figures = _veiled(self.lexicon, self.side, event.figures, self.traces)
                self.blanks.clear()
                self.blanks |= {figure.id: figure for figure in figures if figure.kind and not figure.seen}
                return [replace(event, figures=tuple(figures))]
            case events.BattleEnded():
                return [*self.updates(), event]
        return [] if self.is_secret(event) else [self.censored(event)]

    def first_seen(self, creature: int) -> Cell | None:
        return next(each.cell for each in self.found if isinstance(each, events.Lost) and each.creature == creature)

    def as_sighted(self, creature: int, cell: Cell | None) -> Figure:
        """Its figure dates from after all these events, so little of it is shown if it was lost again by then."""
        figure = self.figures[creature]
        if cell is None:
            return unknown(creature)
        if self.side in self.traces[creature].last_seen:
            return replace(_blank(self.lexicon, figure, cell), max_hp=figure.max_hp, seen=True)
        return _put(self.lexicon, figure, cell)

    def revised(self, figure: Figure) -> list[Event]:
        """For a hidden creature: nothing, unless the little that is shown of it has changed."""
        blank = _blank(self.lexicon, figure, self.traces[figure.id].last_seen.get(self.side))
        if self.blanks.get(figure.id, blank) == blank:
            return []
        self.blanks[figure.id] = blank
        return [events.Updated(blank)]

    def is_secret(self, event: Event) -> bool:
        match event:
            case events.DoorOpened() | events.DoorClosed():
                return False
            case events.Refused():
                return self.traces[event.creature].side != self.side
        return getattr(event, "creature", None) in self.hidden or getattr(event, "target", None) in self.hidden

    def censored(self, event: Event) -> Event:
        match event:
            case events.Acted(creature, action) if self.traces[creature].side != self.side:
                if action.verb in _JOURNEYS:
                    return replace(event, action=Action(action.verb))
                if action.target in self.hidden:
                    return replace(event, action=replace(action, target=None, cell=None, part=None, facing=None))
            case events.Damaged() if event.source in self.hidden:
                return replace(event, source=None, formula=None, dice=(), modifiers=())
        unseen = {role: None for role in _ROLES if getattr(event, role, None) in self.hidden}
        return replace(event, **unseen) if unseen else event
