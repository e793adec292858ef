"""Why an action is illegal, in words."""

import operator
from collections.abc import Callable
from functools import partial

from affray._battle.combatant import Combatant
from affray._battle.fog import is_hidden
from affray._battle.lexicon import Lexicon
from affray._spec.names import printable
from affray.events._figures import UNSEEN
from affray.fastcore.actions import Action, Order, phrase, spoken
from affray.fastcore.core import CELL_FEET, NONE, Query, Reader, Refusal, Status, Verb
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import is_integer
from affray.systems.engine import Forecast


class IllegalAction(AffrayError):
    """An action that the rules do not allow now. Nothing has changed.

    `why` is the cause alone, fit for a tooltip; `reason` is a code for it, such as "too_far" or "no_points".
    """

    def __init__(self, message: str, why: str = "", reason: str = "malformed") -> None:
        super().__init__(message)
        self.why = why or message
        self.reason = reason


_PLAIN = {
    Refusal.MALFORMED: "that is not something it can do here",
    Refusal.CANNOT_PUSH: "that cannot be Pushed",
    Refusal.USED_UP: "it has no uses left",
    Refusal.ONCE_A_ROUND: "that is taxing, and it has used it this round",
    Refusal.ONCE_A_TURN: "it has done that as often as one turn allows",
    Refusal.NOT_RECHARGED: "that has not recharged",
    Refusal.CANNOT_SPEND: "it has too little left of a counter that this spends",
    Refusal.TEST_FAILS: "the test in its `when` does not hold",
    Refusal.NO_FOCUS: "that needs focus, which its condition denies it",
    Refusal.NO_LINE: "there is no clear line to the target",
    Refusal.IS_PRONE: "it is prone, and must stand first",
    Refusal.CANNOT_MOVE: "it cannot move",
    Refusal.NO_ROOM: "there is no room for it there",
    Refusal.NO_SPARE_ROUNDS: "it has no spare rounds",
    Refusal.NO_FREE_ACTIONS: "it can take no free action just now",
    Refusal.CANNOT_BE_SHAKEN_OFF: "AP cannot end that condition",
    Refusal.CANNOT_ACT: "its conditions leave it unable to act",
    Refusal.NOT_TRIGGERED: "nothing has triggered that reaction",
    Refusal.IS_ASLEEP: "it is asleep",
    Refusal.NO_HAND: "it has no hand to work a door with",
    Refusal.NOT_A_DOOR: "that is not something that opens",
}
_NEEDLESS = {
    "move": "it is there already",
    "step": "it is there already",
    "approach": "it is near enough already",
    "stand": "it is not prone",
    "defend": "it is defending already",
    "reload": "the weapon needs no reloading",
    "draw": "the weapon is ready already",
    "pick_up": "it has not dropped that weapon",
    "shake_off": "it does not have that condition",
    "open": "it is open already",
    "close": "it is closed already",
}
_DOOR_VERBS = ("open", "close")


def checked_order(query: Query, action: Action) -> Order:
    """The order for an action that is legal now, as the creature's own or as its answer. Raises IllegalAction."""
    arena = query.arena
    lexicon: Lexicon = arena.lexicon
    order = _order(query, action)
    question = arena.question
    if arena.is_over:
        why, reason = "the battle is over", "battle_over"
    elif question and question[0] != query.id:
        why, reason = f"{_label(query, question[0])} has a question to answer first", "question_waits"
    elif question and (order[0] != Verb.USE or not lexicon.compiled.kinds[query.kind].options[order[1]].reaction):
        why, reason = "it must answer its question with a reaction, or decline", "question_waits"
    elif question and action.verb == "attack" and order[2] != question[1]:
        why, reason = f"the reaction is to {_label(query, question[1])}", "no_target"
    elif refusal := query.refusal(order):
        why, reason = _explain(Refusal(refusal), query, lexicon.action(query, order), order), Refusal(refusal).name
    else:
        return order
    raise _illegal(query, phrase(action, _label(query, order[2])), why, reason)


def supposed_order(query: Query, action: Action) -> Order:
    """Within a viewpoint: the order for an action, whoever's turn it is and whatever its AP. Raises IllegalAction."""
    judge = partial(_supposed_refusal, query)
    order = _order(query, action, judge)
    if query.arena.is_over:
        why, reason = "the battle is over", "battle_over"
    elif refusal := judge(order):
        understood = query.arena.lexicon.action(query, order)
        why, reason = _explain(Refusal(refusal), query, understood, order), Refusal(refusal).name
    else:
        return order
    raise _illegal(query, phrase(action, _label(query, order[2])), why, reason)


def _supposed_refusal(query: Query, order: Order) -> int:
    if query.status != Status.ACTIVE:
        return Refusal.NOT_ITS_TURN
    if order[0] != Verb.USE:
        return Refusal.LEGAL
    return Refusal.MALFORMED if order[1] == NONE else Forecast(query.arena, query.id, order).refusal()


def _order(query: Query, action: Action, judge: Callable[[Order], int] | None = None) -> Order:
    if aims_at_hidden(query, action):
        raise _illegal(query, "do that", "it sees no such creature", "no_target")
    lexicon: Lexicon = query.arena.lexicon
    try:
        return lexicon.order(query, action, judge)
    except AffrayError as error:
        raise _illegal(query, "do that", str(error), "malformed") from None


def aims_at_hidden(query: Query, action: Action) -> bool:
    """Whether the target is hidden from the creature's side, or for all that this knows might be."""
    arena = query.arena
    if not (arena.hides and isinstance(action, Action)):
        return False
    try:
        target = arena.lexicon.id_named(arena, action.target) if isinstance(action.target, str) else action.target
    except AffrayError:
        return True
    return is_integer(target) and is_hidden(query, operator.index(target))


def _illegal(query: Query, deed: str, why: str, reason: str) -> IllegalAction:
    who = query.arena.lexicon.label(query)
    return IllegalAction(printable(f"{who} cannot {deed}: {why}"), printable(why), reason.lower())


def _label(query: Query, creature: int) -> str:
    if is_hidden(query, creature):
        return UNSEEN
    return "" if creature == NONE else Combatant(Reader(query.arena, creature)).label


def _explain(refusal: Refusal, query: Query, action: Action, order: Order) -> str:
    creature = Combatant(query)
    match refusal:
        case Refusal.NOT_ITS_TURN if creature.status != "active":
            return f"it is {creature.status}"
        case Refusal.NOT_ITS_TURN:
            return "it is not its turn" if query.arena.acting() else "no turn is open; call advance() first"
        case Refusal.NO_POINTS:
            unit, left = ("RP", query.rp) if query.arena.question else ("AP", query.ap)
            return f"that costs {query.cost(order)} {unit}, and it has {left}"
        case Refusal.TOO_STRAINED:
            return f"it has {query.strain} Strain, which is the limit"
        case Refusal.NOT_IN_HAND | Refusal.IS_DROPPED | Refusal.NOT_LOADED:
            return _weapon_fault(refusal, creature, action)
        case Refusal.TOO_FAR if action.verb in _DOOR_VERBS:
            return "it is not next to the door"
        case Refusal.TOO_FAR if action.verb == "shake_off":
            return "it is not next to that creature"
        case Refusal.NO_NEED if action.verb == "shake_off" and action.target is not None:
            return "that creature does not have the condition"
        case Refusal.NO_ROOM if action.verb in _DOOR_VERBS:
            return "something is in the doorway"
        case Refusal.NO_NEED if action.verb == "approach" and action.cell and not action.within:
            return _NEEDLESS["move"]
        case Refusal.NO_TARGET if action.target in (None, query.id):
            return "that needs another creature as its target"
        case Refusal.NO_TARGET:
            target = Combatant(Reader(query.arena, order[2]))
            return f"{target.label} is {'not on that cell' if target.status == 'active' else target.status}"
        case Refusal.WRONG_SIDE:
            return "the target is on its own side" if action.verb == "attack" else "that cannot be used on this target"
        case Refusal.TOO_FAR | Refusal.TOO_CLOSE if span := query.span(order):
            gap, least, most = (cells * CELL_FEET for cells in span)
            limit = f"at least {least}" if refusal == Refusal.TOO_CLOSE else f"at most {most}"
            if refusal == Refusal.TOO_FAR and gap <= most:
                return "there is no way to get within reach of the target"
            return f"the target is {gap} ft away, and must be {limit} ft away"
        case Refusal.TOO_FAR if action.verb != "move":
            return "a Step is one cell" if action.verb == "step" else "the weapon lies out of its reach"
        case Refusal.TOO_FAR | Refusal.NO_PATH if action.verb == "move":
            return f"there is no way there within the {creature.movement} ft of movement that it has left"
        case Refusal.NO_PATH:
            return "the way is blocked"
        case Refusal.NO_MOVEMENT_LEFT:
            needed = f"that takes {query.feet_to_stand()} ft of movement, and " if action.verb == "stand" else ""
            return f"{needed}it has {'only ' * (creature.movement > 0)}{creature.movement} ft of movement left"
        case Refusal.PART_OUT_OF_REACH:
            return f"that attack cannot be aimed at the {spoken(action.part)}"
        case Refusal.NO_NEED:
            return _NEEDLESS[action.verb]
    return _PLAIN.get(refusal, spoken(refusal.name.lower()))


def _weapon_fault(refusal: Refusal, creature: Combatant, action: Action) -> str:
    names = creature.entry.multiattack if action.multiattack else (action.weapon, action.off_hand)
    weapons = [weapon for weapon in creature.weapons if weapon.name in names]
    for weapon in weapons:
        if refusal == Refusal.IS_DROPPED and weapon.dropped_at:
            return f"the {spoken(weapon.name)} lies at {weapon.dropped_at}"
        if refusal == Refusal.NOT_IN_HAND and not weapon.ready:
            return f"the {spoken(weapon.name)} is not in hand; draw it first"
        if refusal == Refusal.NOT_LOADED and weapon.capacity:
            return f"the {spoken(weapon.name)} has {weapon.loaded} of {weapon.capacity} left, which is too few"
    return "the weapon is not ready"
