"""From the kernels' records to events."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from affray import events
from affray._battle.combatant import STATUSES, Combatant
from affray._battle.ground import terrain_changes
from affray._battle.lexicon import Lexicon
from affray._compile import Compiled
from affray._compile.effects import operations_of
from affray.events._types import DegreeName, OutcomeName, Reason
from affray.fastcore.actions import Action, Cell
from affray.fastcore.core import (
    GRENADE_SCALE,
    NONE,
    SECOND_ROLL,
    Arena,
    Delivery,
    EventType,
    HostEvent,
    Modifier,
    Outcome,
    Quirk,
    Reader,
    Refusal,
    Save,
    Tag,
    Verb,
)
from affray.fastcore.dice.notation import Dice

REASONS: tuple[Reason, ...] = get_args(Reason)
"""By Ending, from 1."""

_DEGREES: tuple[DegreeName, ...] = get_args(DegreeName)
_OUTCOMES: tuple[OutcomeName, ...] = get_args(OutcomeName)
_DEFENCES = ("cover", "flanking")
_SIGHTINGS = (EventType.SIGHTED, EventType.LOST)  # They change no figure.


class _Entry(NamedTuple):
    """One record; see fastcore/model/events.pxd."""

    event_type: int
    outcome: int
    flag: int
    part: int
    cell: Cell | None
    actor: int
    target: int
    subject: int
    amount: int
    total: int
    against: int

    @property
    def place(self) -> Cell:
        assert self.cell
        return self.cell


def take_events(arena: Arena, with_figures: bool) -> list[events.Event]:
    """Empty an arena's log. It must be read after each tick, since `Updated` shows creatures as they are now."""
    records = arena.take_records()
    return _Decoder(arena).decode(list(map(_Entry._make, records)), with_figures) if records else []


def take_sightings_by(arena: Arena, newcomer: int) -> list[events.Event]:
    """Empty the log of a creature's making, which its figure sums up. Keep only whom that revealed, hid or woke."""
    entries = map(_Entry._make, arena.take_records())
    kept = [each for each in entries if each.event_type in (*_SIGHTINGS, EventType.WOKE) and each.actor != newcomer]
    return _Decoder(arena).decode(kept, True)


def _is_ending(event: events.Event) -> bool:
    return isinstance(event, events.BattleEnded)


def _someone(creature: int) -> int | None:
    return None if creature == NONE else creature


class _Decoder:
    """Each EventType has the method of its name, which returns its event or, for a detail, keeps it for the next."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.lexicon: Lexicon = arena.lexicon
        self.compiled: Compiled = self.lexicon.compiled
        self.events: list[events.Event] = []
        self.dice: list[events.Die] = []
        self.modifiers: list[events.Modifier] = []
        self.defences: list[events.Modifier] = []
        self.portions: list[events.Portion] = []
        self.cells: list[Cell] = []
        self.extras: list[_Entry] = []
        self.strike = NONE  # The latest that was rolled or that covered an area.
        self.multiplier = 1.0  # Of that strike's next damage.
        self.in_area: set[int] | None = None  # While an area is resolved: those that have had its damage.
        self.area_dice: tuple[events.Die, ...] = ()  # Rolled once, for all in it.

    def decode(self, entries: list[_Entry], with_figures: bool) -> list[events.Event]:
        for entry in entries:
            if event := _READERS[entry.event_type](self, entry):
                self.events.append(event)
        if with_figures:
            self.add_figures(entries)
        return sorted(self.events, key=_is_ending) if self.arena.is_over else self.events

    def add_figures(self, entries: list[_Entry]) -> None:
        touched: dict[int, None] = {}
        for entry in entries:
            if entry.event_type > EventType.CELL and entry.event_type not in _SIGHTINGS:
                suffers = entry.event_type in (EventType.DAMAGED, EventType.HEALED)
                touched[entry.target if suffers else entry.actor] = None
        touched.pop(NONE, None)
        self.events += (events.Updated(Combatant(Reader(self.arena, id)).figure()) for id in touched)

    def take_dice(self) -> tuple[events.Die, ...]:
        dice, self.dice = tuple(self.dice), []
        return dice

    def take_cells(self) -> tuple[Cell, ...]:
        cells, self.cells = tuple(self.cells), []
        return cells

    def part_name(self, creature: int, part: int) -> str:
        return self.compiled.kinds[Reader(self.arena, creature).kind].parts[part].name

    def action_in(self, entry: _Entry) -> Action:
        speed, detail = divmod(entry.total, 256)
        aim = (entry.target, entry.cell, entry.flag, entry.part, detail, entry.against, speed)
        order = (entry.outcome, entry.subject, *aim)
        return self.lexicon.action(Reader(self.arena, entry.actor), order)

    def die(self, entry: _Entry) -> None:
        self.dice.append(events.Die(entry.against, entry.amount))

    def modifier(self, entry: _Entry) -> None:
        name = Modifier(entry.subject).name.lower() if entry.target == NONE else self.lexicon.conditions[entry.target]
        self.modifiers.append(events.Modifier(name, entry.amount))

    def shift(self, entry: _Entry) -> None:
        self.modifiers.append(events.Modifier(self.lexicon.shift_name(self.arena, entry.subject), entry.amount))

    def extra(self, entry: _Entry) -> None:
        self.extras.append(entry)

    def defence(self, entry: _Entry) -> None:
        self.defences.append(events.Modifier(_DEFENCES[entry.subject], entry.amount))

    def portion(self, entry: _Entry) -> None:
        self.portions.append(events.Portion(self.compiled.damage_types[entry.subject], entry.total, entry.amount))

    def cell(self, entry: _Entry) -> None:
        self.cells.append(entry.place)

    def touched(self, entry: _Entry) -> None:
        pass

    affected = touched

    def round_began(self, entry: _Entry) -> events.Event:
        return events.RoundBegan(entry.amount)

    def turn_began(self, entry: _Entry) -> events.Event:
        return events.TurnBegan(entry.actor, entry.amount)

    def turn_ended(self, entry: _Entry) -> events.Event:
        return events.TurnEnded(entry.actor)

    def acted(self, entry: _Entry) -> events.Event:
        self.dice, self.strike, self.in_area, reaction = [], NONE, None, False
        if entry.outcome == Verb.USE:
            kind = Reader(self.arena, entry.actor).kind
            option = self.lexicon.option_row(kind, entry.subject)
            reaction = self.compiled.kinds[kind].options[entry.subject].reaction
            if option["strike_count"]:  # A glancing blow has no record of its own.
                self.strike, self.multiplier = option["first_strike"], 0.5
        return events.Acted(entry.actor, self.action_in(entry), entry.amount, reaction)

    def refused(self, entry: _Entry) -> events.Event:
        return events.Refused(entry.actor, self.action_in(entry), Refusal(entry.amount).name.lower())

    def stepped(self, entry: _Entry) -> events.Event:
        last = self.events[-1] if self.events else None
        if isinstance(last, events.Moved) and last.creature == entry.actor:
            self.events.pop()
            return events.Moved(entry.actor, (*last.path, entry.place))
        return events.Moved(entry.actor, (entry.place,))

    def placed(self, entry: _Entry) -> events.Event:
        return events.Placed(entry.actor, entry.place, bool(entry.flag))

    relocated = placed

    def rolled(self, entry: _Entry) -> events.Event:
        self.strike, self.in_area = entry.subject, None
        doubles = entry.outcome == Outcome.CRITICAL_HIT and self.compiled.scenario.rules.critical_hits != "dice"
        self.multiplier = 2.0 if doubles else 1.0
        names, row = self.compiled.strikes[entry.subject], self.compiled.rows["strikes"][entry.subject]
        scale = GRENADE_SCALE if row["delivery"] == Delivery.GRENADE else 1
        modifiers = tuple(events.Modifier(name, scale * amount) for name, amount in (*names.modifiers, *self.modifiers))
        defences, self.modifiers, self.defences = tuple(self.defences), [], []
        direct = "melee" if row.get("melee") else "ranged"
        return events.AttackRolled(
            creature=entry.actor,
            target=_someone(entry.target),
            cell=entry.cell,
            weapon=names.weapon,
            delivery=direct if row["delivery"] == Delivery.DIRECT else Delivery(row["delivery"]).name.lower(),
            dice=self.take_dice(),
            advantage=entry.part,
            face=entry.amount,
            modifiers=modifiers,
            total=entry.total,
            against=entry.against,
            touch=bool(row.get("touch")) and entry.target != NONE,
            outcome="dc" if entry.flag else _OUTCOMES[entry.outcome],
            ac_modifiers=defences,
        )

    def aimed(self, entry: _Entry) -> events.Event:
        part = self.part_name(entry.target, entry.part)
        return events.Aimed(entry.actor, entry.target, part, self.take_dice(), bool(entry.flag))

    def burst(self, entry: _Entry) -> events.Event:
        self.take_dice()
        return events.BurstLanded(entry.actor, entry.target, entry.amount)

    def scattered(self, entry: _Entry) -> events.Event:
        return events.Scattered(entry.actor, entry.place, self.take_dice())

    def covered(self, entry: _Entry) -> events.Event:
        self.strike, self.multiplier = entry.subject, 1.0
        self.in_area, self.area_dice = set(), ()
        cells = self.take_cells()
        return events.AreaCovered(entry.actor, self.compiled.strikes[entry.subject].weapon, entry.place, cells)

    def damaged(self, entry: _Entry) -> events.Event:
        dice, portions, self.portions = self.take_dice(), tuple(self.portions), []
        struck, damages = entry.part != NONE, self.damages_behind(entry)
        part = self.part_name(entry.target, entry.part) if struck else None
        extras, self.extras = self.extras, []
        flat = [each for each in extras if each.target != NONE and not self.compiled.dice[each.subject].has_dice]
        rolled = [self.dice_of(each) for each in extras if each not in flat]
        if damages and self.in_area is not None:
            dice = self.area_dice = self.area_dice or dice
            self.in_area.add(entry.target)
        return events.Damaged(
            creature=entry.target,
            source=_someone(entry.actor),
            amount=entry.amount,
            hp=entry.total,
            part=part,
            part_hp=entry.against if struck else None,
            condition=None if entry.subject == NONE else self.lexicon.conditions[entry.subject],
            nonlethal=bool(entry.flag),
            formula=" + ".join(map(str, [*damages, *(each for each in rolled if each.has_dice)])) or None,
            dice=dice,
            modifiers=self.damage_modifiers([*damages, *rolled], dice, portions, flat) if damages else (),
            multiplier=self.multiplier if damages else 1.0,
            portions=portions,
        )

    def dice_of(self, extra: _Entry) -> Dice:
        dice = self.compiled.dice[extra.subject]
        return Dice(dice.terms) if extra.target == SECOND_ROLL and dice.adds_every_face else dice

    def damages_behind(self, entry: _Entry) -> list[Dice]:
        """The latest strike's dice, if this damage is its own and not an effect's, a condition's or the host's."""
        if entry.actor == NONE or self.strike == NONE:
            return []
        row = self.compiled.rows["strikes"][self.strike]
        damages = [*row.get("damage", ()), row.get("bonus")]
        if row["delivery"] == Delivery.GLANCE:
            damages = damages[:1]
        elif self.in_area is None:
            damages = damages if entry.part != NONE else []
        elif entry.target in self.in_area:
            damages = []
        elif row["delivery"] == Delivery.SPLASH:
            damages = [row.get("splash")]
        return [self.compiled.dice[each["dice"]] for each in damages if each and each["dice"]]

    def damage_modifiers(
        self,
        damages: list[Dice],
        dice: tuple[events.Die, ...],
        portions: tuple[events.Portion, ...],
        flat: list[_Entry],
    ) -> tuple[events.Modifier, ...]:
        """The strike's own; and where every die counts once, whatever a condition added beyond them."""
        row = self.compiled.rows["strikes"][self.strike]
        if self.in_area is not None and row["delivery"] == Delivery.SPLASH:
            return ()
        modifiers = tuple(map(events.Modifier._make, self.compiled.strikes[self.strike].damage_modifiers))
        modifiers += tuple(
            events.Modifier(self.compiled.passives[each.target], each.amount) for each in flat if each.amount
        )
        summed = all(each.adds_every_face for each in damages)
        if not summed or row.get("flotto") or row.get("damage_rolls", 1) > 1 or self.multiplier < 1:
            return modifiers
        known = (
            sum(die.face for die in dice)
            + sum(each.constant for each in damages)
            + sum(amount for _, amount in modifiers)
        )
        rest = sum(portion.rolled for portion in portions) // int(self.multiplier) - known
        return (*modifiers, events.Modifier("bonus", rest)) if rest > 0 and known > 0 else modifiers

    def healed(self, entry: _Entry) -> events.Event:
        return events.Healed(entry.target, _someone(entry.actor), entry.amount, entry.total, self.take_dice())

    def saved(self, entry: _Entry) -> events.Event:
        own = tuple(self.dice[-1 - entry.flag :])  # Any dice before those are an area's damage.
        del self.dice[-1 - entry.flag :]
        stakes: tuple[str, ...]
        condition = part = None
        if entry.target < NONE:
            stakes, condition = ("recovery",), self.lexicon.conditions[NONE - 1 - entry.target]
        elif entry.target != NONE:
            amounts = {each["tag"]: each.get("amount", 0) for each in operations_of(self.compiled.rows, entry.target)}
            stakes = tuple(Tag(tag).name.lower().removeprefix("op_") for tag in amounts)
            condition = self.lexicon.conditions[amounts[Tag.OP_CONDITION]] if Tag.OP_CONDITION in amounts else None
        elif entry.part != NONE:
            stakes, part = ("wound",), self.part_name(entry.actor, entry.part)
        else:
            stakes, self.multiplier = ("area",), 2 / 2**entry.outcome
        save, degree = Save(entry.subject).name.lower().removesuffix("_save"), _DEGREES[entry.outcome]
        return events.SaveRolled(
            entry.actor,
            save,
            entry.amount,
            entry.total,
            entry.against,
            degree,
            condition,
            part,
            stakes,
            own * (len(own) > 1),
        )

    def checked(self, entry: _Entry) -> events.Event:
        condition = self.lexicon.conditions[entry.subject]
        dice = tuple(die for die in self.take_dice() if die.sides == 20)
        return events.FlatChecked(entry.actor, condition, dice, entry.against, bool(entry.flag))

    def afflicted(self, entry: _Entry) -> events.Event:
        return events.ConditionGained(entry.actor, self.lexicon.conditions[entry.subject], bool(entry.flag))

    def recovered(self, entry: _Entry) -> events.Event:
        return events.ConditionEnded(entry.actor, self.lexicon.conditions[entry.subject])

    def wounded(self, entry: _Entry) -> events.Event:
        return events.Wounded(entry.actor, self.part_name(entry.actor, entry.part))

    def mended(self, entry: _Entry) -> events.Event:
        return events.Mended(entry.actor, self.part_name(entry.actor, entry.part))

    def disarmed(self, entry: _Entry) -> events.Event:
        weapons = self.compiled.kinds[Reader(self.arena, entry.actor).kind].weapons
        return events.Disarmed(entry.actor, weapons[entry.subject], entry.place)

    def fell(self, entry: _Entry) -> events.Event:
        is_object = self.compiled.kinds[Reader(self.arena, entry.actor).kind].creature.type == "object"
        return events.Fell(entry.actor, _someone(entry.target), STATUSES[entry.outcome], entry.cell, is_object)

    def triggered(self, entry: _Entry) -> events.Event:
        if not entry.flag:
            self.dice, self.strike, self.in_area = [], NONE, None
        if self.compiled.rows["passives"][entry.subject]["quirks"] >> Quirk.EVASION & 1 and entry.flag:
            self.multiplier /= 2
        return events.Triggered(
            entry.actor, self.compiled.passives[entry.subject], _someone(entry.target), entry.amount
        )

    def chanced(self, entry: _Entry) -> None:
        self.dice.pop()

    def rescued(self, entry: _Entry) -> events.Event:
        if entry.flag:
            return events.HitAverted(entry.actor)
        self.multiplier = 0.5 if self.in_area is not None and entry.actor not in self.in_area else self.multiplier
        return events.SaveRescued(entry.actor)

    def changed(self, entry: _Entry) -> events.Event:
        is_counter = entry.outcome == Tag.OP_COUNTERS
        number = "counter" if is_counter else Tag(entry.outcome).name.lower().removeprefix("op_")
        counter = self.compiled.counters[entry.subject] if is_counter else None
        return events.Changed(entry.actor, number, counter, entry.amount, entry.total, self.take_dice())

    def recharged(self, entry: _Entry) -> events.Event:
        self.dice.pop()
        name = self.compiled.kinds[Reader(self.arena, entry.actor).kind].limited[entry.subject]
        return events.RechargeRolled(entry.actor, name, entry.amount, entry.against, bool(entry.flag))

    def summoned(self, entry: _Entry) -> events.Event:
        self.dice = []
        return events.Spawned(Combatant(Reader(self.arena, entry.actor)).figure(), entry.target)

    def struggled(self, entry: _Entry) -> events.Event:
        self.dice.pop()
        condition = self.lexicon.conditions[entry.subject]
        return events.EscapeRolled(entry.actor, condition, entry.amount, entry.total, entry.against, bool(entry.flag))

    def door_moved(self, entry: _Entry) -> events.Event:
        return (events.DoorOpened if entry.flag else events.DoorClosed)(entry.actor, _someone(entry.target))

    def sighted(self, entry: _Entry) -> events.Event:
        return events.Sighted(entry.actor, self.lexicon.teams_of(entry.subject), entry.place)

    def lost(self, entry: _Entry) -> events.Event:
        return events.Lost(entry.actor, self.lexicon.teams_of(entry.subject), entry.cell)

    def woke(self, entry: _Entry) -> events.Event:
        return events.Woke(entry.actor)

    def hazard_met(self, entry: _Entry) -> events.Event:
        self.dice, self.strike, self.in_area = [], NONE, None
        return events.HazardMet(entry.actor, self.compiled.hazards[entry.subject])

    def hazard_laid(self, entry: _Entry) -> None:
        name = self.compiled.hazards[entry.subject]
        self.add_hazard_event(entry, events.HazardLaid(name, self.take_cells(), _someone(entry.actor)))

    def hazard_ended(self, entry: _Entry) -> None:
        self.add_hazard_event(entry, events.HazardEnded(self.compiled.hazards[entry.subject], self.take_cells()))

    def add_hazard_event(self, entry: _Entry, event: events.HazardLaid | events.HazardEnded) -> None:
        if event.cells:
            self.events.append(event)
            if self.compiled.rows["hazards"][entry.subject].get("ground"):
                self.events += terrain_changes(self.arena, event.cells)

    def death_saved(self, entry: _Entry) -> events.Event:
        self.dice, self.strike, self.in_area = [], NONE, None
        return events.DeathSaveRolled(entry.actor, entry.amount, entry.total, entry.against)

    def ended(self, entry: _Entry) -> events.Event:
        return events.BattleEnded(self.lexicon.team_name(entry.subject), REASONS[entry.outcome - 1], entry.amount)


_READERS: dict[int, Callable[[_Decoder, _Entry], events.Event | None]] = {
    each: getattr(_Decoder, each.name.lower()) for each in (*EventType, *HostEvent)
}
