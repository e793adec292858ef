"""Events as sentences."""

from collections.abc import Callable, Iterable

from affray.events import _types as events
from affray.events._figures import UNSEEN
from affray.fastcore.actions import Cell, means, phrase, spoken, titled

Labels = Callable[[int], str]

_MOST_FACES_SHOWN = 12
_ENDINGS = {
    "last_standing": "the last side standing",
    "nobody_standing": "nobody is left standing",
    "round_limit": "time ran out",
    "stalemate": "neither side can get at the other",
    "survived": "it held out",
    "reached": "it reached its goal",
    "quarry_defeated": "its quarry is down",
    "host_decided": "the game decided",
}
_DEEDS = {
    "dash": "dashes",
    "step": "takes a careful step",
    "stand": "stands up",
    "defend": "takes the Defensive Action",
    "reload": "reloads",
    "draw": "draws",
    "pick_up": "picks up",
    "shake_off": "shakes off",
}
_AIMS = {"area": "escape the area", "damage": "resist further damage", "disarm": "keep hold of its weapon"}
_AIMS |= {"push": "stand its ground", "pull": "stand its ground", "kill": "stay alive"}
_NUMBERS = {
    "temporary_hp": "temporary HP",
    "max_hp": "maximum HP",
    "action_points": "AP",
    "movement": "ft of movement",
}
_FALLS = {"dead": "dies", "unconscious": "falls unconscious", "removed": "leaves the battle", "dying": "falls, dying"}


def describe(event: events.Event, label: Labels) -> str:
    """A sentence, or "" for an event that is only bookkeeping."""
    creature = getattr(event, "creature", None)
    if isinstance(event, events.Spawned) and event.summoner is not None:
        return _summons(event, _capitalised(label(event.summoner)))
    text = _of_battle(event, label) if creature is None else _of_creature(event, _capitalised(label(creature)), label)
    return f"{text}." if text else ""


def ending(winner: str | None, reason: str, rounds: int) -> str:
    """How a battle ended, without a full stop."""
    verdict = "A draw" if winner is None else f"Victory for {winner}"
    shared = winner is None and reason in ("survived", "reached", "quarry_defeated")
    why = "two sides met their goals at once" if shared else _ENDINGS[reason]
    return f"{verdict} in round {rounds:,}: {why}"


def _summons(event: events.Spawned, who: str) -> str:
    figure = event.figure
    return f"{who} summons {figure.label} at {figure.cell}." if figure.cell else f"{who} finds no room for a summons."


def _of_battle(event: events.Event, label: Labels) -> str:
    match event:
        case events.RoundBegan():
            return f"Round {event.round}"
        case events.Spawned(figure):
            return f"{_capitalised(figure.label)} appears at {figure.cell}"
        case events.TerrainChanged(cells):
            return f"The terrain changes {_where(cells)}"
        case events.DoorOpened(door):
            return f"{_capitalised(label(door))} opens"
        case events.DoorClosed(door):
            return f"{_capitalised(label(door))} closes"
        case events.HazardLaid(hazard, cells, None):
            return f"The hazard {titled(hazard)} appears {_where(cells)}"
        case events.HazardLaid(hazard, cells, int(source)):
            return f"{_capitalised(label(source))} leaves the hazard {titled(hazard)} {_where(cells)}"
        case events.HazardEnded(hazard, cells):
            return f"The hazard {titled(hazard)} ends {_where(cells)}"
        case events.Rewound():
            return "That is taken back"
        case events.BattleEnded():
            return ending(event.winner, event.reason, event.rounds)
    return ""


def _of_creature(event: events.Event, who: str, label: Labels) -> str:
    match event:
        case events.Acted():
            return _action(event, who, label)
        case events.Refused(_, action, reason):
            deed = phrase(action, "" if action.target is None else label(int(action.target)))
            return f"{who} cannot {deed}: {spoken(reason)}"
        case events.Moved(_, path):
            return f"{who} moves {_count(len(path), 'cell')} to {path[-1]}"
        case events.Placed():
            return f"{who} {'enters the fight at' if event.arrived else 'ends up at'} {event.cell}"
        case events.AttackRolled():
            return _roll(event, label)
        case events.Aimed():
            verdict = "finds" if event.found else "strays from"
            return f"The aiming square shows {_faces(event.dice)}: the blow {verdict} the {spoken(event.part)}"
        case events.BurstLanded():
            return f"The burst lands {_count(event.rounds, 'round')}"
        case events.Scattered():
            return f"It goes astray, and lands at {event.cell}"
        case events.AreaCovered():
            return f"The {spoken(event.weapon)} covers {_count(len(event.cells), 'cell')} from {event.origin}"
        case events.Damaged():
            return _damage(event, who)
        case events.Healed():
            rolled = f" (rolled {_faces(event.dice)})" if event.dice else ""
            return f"{who} regains {event.amount} HP{rolled}, and has {event.hp}"
        case events.SaveRolled():
            face = f"{event.face} (of {_faces(event.dice)})" if event.dice else str(event.face)
            sum_ = _sum(face, [events.Modifier("", event.total - event.face)], event.total)
            save = f"{event.save.title()}{_stakes(event)}"
            return f"{who} rolls {save}: {sum_} against DC {event.dc}, a {spoken(event.degree)}"
        case events.FlatChecked(_, condition, dice, dc, passed):
            verdict = "passes" if passed else "fails"
            return f"{who} {verdict} the check to end {titled(condition)}: {_faces(dice)} against DC {dc}"
        case events.ConditionGained():
            return f"{who} gains the condition {titled(event.condition)}{', at its worst' * event.critical}"
        case events.ConditionEnded():
            return f"{who} loses the condition {titled(event.condition)}"
        case events.Wounded():
            return f"{who}'s {spoken(event.part)} is disabled"
        case events.Mended():
            return f"{who}'s {spoken(event.part)} works again"
        case events.Disarmed():
            return f"{who} drops the {spoken(event.weapon)}"
        case events.Triggered():
            return f"{who}'s {titled(event.passive)} takes effect" + f" ({event.cost} RP)" * (event.cost > 0)
        case events.Changed():
            return _change(event, who)
        case events.RechargeRolled(_, name, face, needed, passed):
            return f"{who}'s {spoken(name)} {'recharges' if passed else 'stays spent'}: d6 {face}, needing {needed}"
        case events.EscapeRolled(_, condition, face, total, dc, passed):
            sum_ = _sum(str(face), [events.Modifier("", total - face)], total)
            return f"{who} {'escapes' if passed else 'fails to escape'} {titled(condition)}: {sum_} against DC {dc}"
        case events.SaveRescued():
            return f"{who} succeeds after all"
        case events.HitAverted():
            return f"{who} is missed after all"
        case events.DeathSaveRolled(_, face, successes, failures):
            end = ", and comes to" if face == 20 else ", and is stable" * (successes == 3)
            return f"{who} rolls {face} on a death save ({successes} made, {failures} failed){end}"
        case events.DoorOpened(door):
            return f"{who} opens {label(door)}"
        case events.DoorClosed(door):
            return f"{who} closes {label(door)}"
        case events.Sighted(_, teams, cell):
            return f"{who} is sighted by {' and '.join(teams)} at {cell}"
        case events.Lost(_, teams, cell):
            return f"{who} is lost from the sight of {' and '.join(teams)}" + (f" at {cell}" if cell else "")
        case events.Woke():
            return f"{who} wakes"
        case events.HazardMet():
            return f"{who} meets the hazard {titled(event.hazard)}"
        case events.Fell(status="dead" | "unconscious", is_object=True):
            return f"{who} is destroyed"
        case events.Fell():
            return f"{who} {_FALLS.get(event.status, 'falls')}"
    return ""


def _change(event: events.Changed, who: str) -> str:
    what = spoken(event.counter) if event.counter else _NUMBERS[event.number]
    rolled = f" (rolled {_faces(event.dice)})" if event.dice else ""
    return f"{who} {'gains' if event.amount > 0 else 'loses'} {abs(event.amount)} {what}{rolled}, and has {event.total}"


def _stakes(event: events.SaveRolled) -> str:
    aims = [f"{'end' if 'recovery' in event.stakes else 'resist'} {titled(event.condition)}"] if event.condition else []
    aims += [f"keep the use of the {spoken(event.part)}"] if event.part else []
    aims += [_AIMS[stake] for stake in event.stakes if stake in _AIMS]
    return f" to {' and '.join(aims)}" if aims else ""


def _action(event: events.Acted, who: str, label: Labels) -> str:
    action = event.action
    aim = label(int(action.target)) if action.target is not None else str(action.cell or "")
    if action.verb == "attack":
        called = f"aiming for the {spoken(action.part)}" if action.part else ""
        maiming = f"to stop its {action.speed} speed" if action.speed != "land" else ""
        manner = ", ".join(filter(None, [means(action), called, maiming]))
        deed = f"{'reacts, and attacks' if event.reaction else 'attacks'} {aim or UNSEEN} {manner}"
    elif action.verb == "use":
        deed = f"uses {titled(action.ability or '')}" + (
            f" on {aim}" if aim and action.target != event.creature else ""
        )
    elif action.verb in _DEEDS:
        thing = f" the {spoken(action.weapon)}" if action.weapon else f" {titled(action.condition or '')}".rstrip()
        deed = f"rids {aim} of{thing}" if action.condition and aim else _DEEDS[action.verb] + thing
    else:
        return ""
    price = [f"{event.cost} {'RP' if event.reaction else 'AP'}"] * (event.cost > 0) + ["Pushed"] * action.push
    return f"{who} {deed}" + (f" ({', '.join(price)})" if price else "")


def _roll(event: events.AttackRolled, label: Labels) -> str:
    aim = f"at {label(event.target) if event.target is not None else event.cell}"
    subject = f"{_capitalised(spoken(event.weapon))} {aim}"
    if not event.dice:
        return f"{subject}: a hit, with no need to roll"
    die = f"d{event.dice[0].sides} {event.face}"
    if event.advantage:
        die += f" ({'best' if event.advantage > 0 else 'worst'} of {_faces(event.dice)})"
    sum_ = _sum(die, event.modifiers, event.total)
    if event.outcome == "dc":
        return f"{subject}: {sum_}, which is the DC"
    defence = "" if event.delivery == "grenade" else "touch AC " if event.touch else "AC "
    natural = event.delivery != "grenade" and (event.total >= event.against) == (event.outcome == "miss")
    verdict = f"a {spoken(event.outcome)}" + (f" on a natural {event.face}" if natural else "")
    shifts = ", ".join(f"{amount:+} {name}".replace("-", "−") for name, amount in event.ac_modifiers)
    return f"{subject}: {sum_} against {defence}{event.against}{f' ({shifts})' if shifts else ''}, {verdict}"


def _damage(event: events.Damaged, who: str) -> str:
    rolled, dealt = sum(each.rolled for each in event.portions), sum(each.dealt for each in event.portions)
    types = " and ".join(spoken(name) for name in dict.fromkeys(portion.type for portion in event.portions))
    sort = " ".join(filter(None, ["nonlethal" * event.nonlethal, types * (types != "untyped"), "damage"]))
    place = f" to the {spoken(event.part)}" if event.part else ""
    cause = f" from {titled(event.condition)}" if event.condition else ""
    workings = []
    if event.dice or event.modifiers:
        dice = f"{event.formula or 'dice'} rolled {_faces(event.dice)}" if event.dice else event.formula
        workings.append(", ".join([dice or "0", *(f"{amount:+} {spoken(name)}" for name, amount in event.modifiers)]))
    if event.multiplier != 1:
        workings.append("doubled" if event.multiplier > 1 else "halved")
    if dealt != rolled:
        workings.append(f"{rolled - dealt} resisted" if dealt < rolled else f"{dealt - rolled} more as vulnerable")
    if event.portions and event.amount != dealt:
        gap = dealt - event.amount
        workings.append(f"{gap} soaked" if gap > 0 else f"{-gap} more to an open wound")
    shown = f" ({'; '.join(workings)})" if workings else ""
    left = "" if event.nonlethal else f", and has {event.hp} HP left"
    return f"{who} takes {event.amount or 'no'} {sort}{place}{cause}{shown}{left}"


def _sum(start: str, modifiers: Iterable[events.Modifier], total: int) -> str:
    terms = [
        f"{'+' if amount > 0 else '−'} {abs(amount)} {spoken(name)}".rstrip() for name, amount in modifiers if amount
    ]
    return f"{start} {' '.join(terms)} = {str(total).replace('-', '−')}" if terms else start


def _faces(dice: tuple[events.Die, ...]) -> str:
    if len(dice) > _MOST_FACES_SHOWN:
        return f"{len(dice):,} dice for {sum(die.face for die in dice):,}"
    *others, last = [str(die.face) for die in dice] or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def _where(cells: tuple[Cell, ...]) -> str:
    return f"at {cells[0]}" if len(cells) == 1 else f"in {len(cells):,} cells"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
