"""The clauses that say what befalls a creature: saves, damage, conditions, and how those end."""

import re

from affray._srd.aims import HUMANOID
from affray._srd.drafts import HELD, Table
from affray._srd.reading import Grammar, Outcome, Reading, Unread, passes
from affray._srd.wording import NUMBERS

OUTCOMES = Grammar()
THIS = "THIS"  # In a twist's passive: the name of its own condition.
ROUNDS_IN_A_MINUTE = 10

_CONDITION = (
    "<blinded|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious>"
)
_EACH_TURN = "at the <start|end> of each of (its|#'s|@'s) turns"
_GAZE = r"(\w+ing )?~( of all \w+( and \w+ \w+| \(but not ~\))?)?"
_AID = "(someone|a creature|a target|another creature) (uses|takes|can use) an action to"


def _until(moment: str) -> Table:
    return {"passives": [{"on": moment, "effects": [{"cure": THIS}]}]}


# Whom the sentence concerns.

OUTCOMES("if (#|it) is a creature( or a flammable object)?")(passes)


@OUTCOMES("if (#|it) is (an? )?<size> or smaller( creature)?( <grappled> by @)?")
def _if_small(reading: Reading, size: str, held: str | None) -> None:
    reading.tests += [f"other.size <= {size}", *[HELD] * bool(held)]


@OUTCOMES("if # is a humanoid")
def _if_humanoid(reading: Reading) -> None:
    reading.tests.append(HUMANOID)


@OUTCOMES(r"if # is a creature other than an? <\w+>( or (an? )?<\w+>)?")
def _unless_of_type(reading: Reading, *sorts: str | None) -> None:
    reading.tests += (f"not other.has({sort})" for sort in sorts if sort)


@OUTCOMES("if # is a creature that has <n> hit points or fewer")
def _if_weak(reading: Reading, hp: str) -> None:
    reading.tests.append(f"other.hp <= {hp}")


@OUTCOMES(r"(if )?@ (isn't already \w+ing a creature|doesn't have <count> other creatures grappled)")
def _if_free(reading: Reading, count: str | None) -> None:
    reading.tests.append(f"self.holding < {NUMBERS.index(count or 'one')}")


# Saves.


@OUTCOMES(
    r"(must|to) (succeed on|make( on)?) a dc <n> <ability>( or <ability>)? save( \(target's choice\))?"
    r"( against (this magic|disease|poison|being \w+))?( or)?"
)
def _save(reading: Reading, dc: str, ability: str, other: str | None) -> None:
    reading.doubts += [f"the choice of a {other} save"] * bool(other)
    reading.add(save=ability, dc=int(dc))


@OUTCOMES("must succeed on a <ability> contest against @ or")
def _contest(reading: Reading, ability: str) -> None:
    """A DC holds no dice, so the monster's d20 is kept in a counter."""
    reading.add(to="self", counters=reading.draft.rolled("contest", "1d20"))
    reading.add(save=ability, dc=f"self.counter(contest) + self.{ability}")


@OUTCOMES("on a (failed save|failure)|^otherwise a creature that fails the save")
def _on_failure(reading: Reading) -> None:
    reading.latest("save")


@OUTCOMES("^if (the save fails|# fails the save) by <n> or more|^if its save result is <n> or lower")
def _on_bad_failure(reading: Reading, margin: str | None, total: str | None) -> None:
    outcome = reading.latest("save")
    if (
        isinstance(outcome.keys["dc"], str)
        or (by := int(margin) if margin else outcome.keys["dc"] - int(total or 0)) < 1
    ):
        raise Unread
    outcome.worse = reading.open = Outcome({"margin": by}, conditions=[*outcome.conditions])


@OUTCOMES(
    "on a failed save or half as much damage on a successful one"
    r"|^(on a success(ful save)?|if the save is successful) # takes (only )?half (the|as much) (\w+ )?damage"
    r"( and isn't \w+( away| prone)?( or knocked prone)?)?"
)
def _half(reading: Reading) -> None:
    if "damage" not in reading.latest("save").keys:
        raise Unread
    reading.outcome().keys["half_on_save"] = True


@OUTCOMES(
    "(if (a|the) (creature|target)'s save is successful|if #'s save is successful|on a successful save"
    r"|a target that succeeds on the save)( or the effect <ends> for it)?( #)? is immune"
    rf" to (@'s|the) {_GAZE} for (the next )?24 hours"
)
def _inured(reading: Reading, ends: str | None) -> None:
    reading.latest("save").inures = "always" if ends else "success"


# Damage and healing.


@OUTCOMES(f"takes <dice> <type> damage {_EACH_TURN}")
def _each_turn(reading: Reading, dice: str, kind: str, end: str) -> None:
    harm = {"to": "self", "damage": dice, "damage_type": kind}
    reading.latest().twists[f"{dice}_{kind}"] = {"passives": [{"on": f"turn_{end}", "effects": [harm]}]}


@OUTCOMES(f"(^instead )?{_EACH_TURN} # (takes <dice> <type> damage|loses <dice> hit points due to blood loss)")
def _turn_by_turn(reading: Reading, end: str, dice: str | None, kind: str | None, blood: str) -> None:
    _each_turn(reading, dice or blood, kind or "bleed", end)


@OUTCOMES(f"lose <dice> hit points {_EACH_TURN} due to an? \\w+ wound")
def _wound(reading: Reading, dice: str, end: str) -> None:
    reading.outcome().conditions.append("")
    _each_turn(reading, dice, "bleed", end)


@OUTCOMES("(takes?|taking) (<an extra> )?<dice>( <type>)? damage( plus <dice> <type> damage)?")
def _damage(reading: Reading, extra: str | None, dice: str, kind: str, more: str | None, other: str | None) -> None:
    if "damage" in reading.outcome().keys or not (kind or reading.part.weapon):
        raise Unread
    if more:
        reading.doubts.append(f"its {other} damage is dealt as {kind}")
    damage = f"{dice}+{more}" if more else with_critical(dice) if extra and reading.part.weapon else dice
    reading.outcome().keys |= {"damage": damage, "damage_type": kind or (reading.part.weapon or {}).get("damage_type")}


def with_critical(dice: str) -> str:
    """The damage of an effect that is a part of a hit, whose dice a critical hit rolls again."""
    rolled = re.match(r"\d+d\d+", dice)
    return f"{dice} + critical * {rolled[0]}" if rolled else dice


_STABLE = r"is stable but poisoned for \d+ hours? even after regaining hit points"
_STABLE += " and (is )?paralyzed while poisoned in this way"


@OUTCOMES(f"^if the poison damage reduces # to 0 hit points # {_STABLE}")
def _spared(reading: Reading) -> None:
    reading.latest("damage").keys["stabilize"] = True


@OUTCOMES(f"^a creature reduced to 0 hit points by (@|a swarm of \\w+) {_STABLE}")
def _all_spared(reading: Reading) -> None:
    reading.give({"on": "kill", "effects": [{"to": "other", "stabilize": True}]}, "spares_its_prey")


@OUTCOMES("(have )?(its|#'s) hit point maximum (is )?reduced by an amount equal to the (<type> )?damage taken")
def _drain(reading: Reading, kind: str | None) -> None:
    """Only an effect's own damage can be told from the rest of a hit, so the extra dice become that."""
    extra = reading.weapon.get("extra_damage", {})
    if kind in extra and not reading.open:
        reading.add(damage=with_critical(extra.pop(kind)), damage_type=kind, drain=True)
    elif reading.weapon and not extra and kind in (None, reading.weapon.get("damage_type")):
        reading.outcome().keys["max_hp"] = "-damage"
    else:
        raise Unread


@OUTCOMES("@ regains hit points equal to (that amount|the damage # takes)")
def _leech(reading: Reading) -> None:
    reading.latest("damage").keys["leech"] = True


@OUTCOMES("^# dies if this (effect|attack) reduces its hit point maximum to 0")
def _drained_dry(reading: Reading) -> None:
    """`drain` sees to that itself. Otherwise it takes a blow of all its greatest HP, and a failed save."""
    if not any("drain" in each.keys for each in reading.part.outcomes):
        save = {key: value for key, value in reading.latest("max_hp").keys.items() if key in ("save", "dc")}
        reading.add(when="damage + overkill >= other.max_hp", **save, kill=True)
        reading.part.outcomes.insert(0, reading.part.outcomes.pop())


@OUTCOMES("<die|drop to 0 hit points>$")
def _fall(reading: Reading, fate: str) -> None:
    reading.latest("save").keys |= {"kill": True} if fate == "die" else {"damage": "other.hp"}


@OUTCOMES("(<@>|#) regains <dice> hit points(?=$| and )")
def _heal(reading: Reading, itself: str | None, dice: str) -> None:
    if bool(itself) == (reading.part.keys.get("target") == "ally") or reading.weapon or reading.part.aim:
        raise Unread
    reading.add(heal=dice)


@OUTCOMES(
    "is freed from any curse disease poison blindness or <deafness>|the touch removes all"
    " diseases and neutralizes all poisons afflicting #$"
)
def _cure(reading: Reading, deafness: str | None) -> None:
    reading.latest("heal").keys["cure"] = ["poisoned", "blinded", "deafened"] if deafness else ["poisoned"]


@OUTCOMES("(<pulled>|pushed|flung) (up (to )?)?<n> feet( (away|toward)( from)?( (@|it))?)?( <in a random direction>)?")
def _shove(reading: Reading, pulled: str | None, feet: str, randomly: str | None) -> None:
    reading.outcome().keys["pull" if pulled else "push"] = int(feet)
    reading.doubts += ["it is flung straight back"] * bool(randomly)


# Conditions.


@OUTCOMES(r"grappled \(escape dc <n>\)")
def _grapple(reading: Reading, dc: str) -> None:
    if reading.outcome().conditions:
        raise Unread
    reading.outcome().conditions.append("grappled")
    reading.outcome().keys |= {"tied": "reach", "escape_dc": int(dc)}


@OUTCOMES(r"^@ has <count> \w+ each of which can grapple (only )?one target")
def _limbs(reading: Reading, count: str) -> None:
    reading.latest("tied").tests.append(f"self.holding < {NUMBERS.index(count)}")


@OUTCOMES("until (this|the) (grapple|poison) ends|while poisoned in this way|for the same duration")
@OUTCOMES("^while swallowed|^(a|the) swallowed (creature|target) is(?= blinded)")
def _meanwhile(reading: Reading) -> None:
    reading.latest()


@OUTCOMES("swallowed (and the grapple ends|by @)")
def _swallow(reading: Reading) -> None:
    reading.outcome().keys |= {"tied": "source", "cure": [*dict.fromkeys(reading.draft.grapples)]}
    reading.outcome().conditions.append("restrained")
    reading.outcome().twists["swallowed"] = {}
    reading.doubts.append("the swallowed stay where they were, and have no cover")


OUTCOMES("it has total cover against attacks and other effects outside @")(_meanwhile)


@OUTCOMES("restrained by webbing")
def _web(reading: Reading) -> None:
    reading.add().conditions.append("restrained")
    reading.outcome().twists["webbed"] = {"aid_cost": 1}


@OUTCOMES(r"^as an action # can make a dc <n> strength check \w+ing (from )?the webbing on a success")
def _escape(reading: Reading, dc: str) -> None:
    reading.latest().keys["escape_dc"] = int(dc)


@OUTCOMES("@ attaches to #$")
def _attach(reading: Reading) -> None:
    reading.add(tied="reach", end_cost=1).conditions.append("")
    reading.outcome().twists["bitten"] = {"aid_cost": 1}
    reading.doubts.append("it lets go of a target that leaves its reach")


@OUTCOMES("^while attached @ doesn't attack")
def _busy(reading: Reading) -> None:
    reading.latest()
    reading.weapon["when"] = "self.holding == 0"


@OUTCOMES("ignites|catches fire")
def _ignite(reading: Reading) -> None:
    reading.add(end_cost=1).conditions.append("")
    reading.outcome().twists["ablaze"] = {"aid_cost": 1}


OUTCOMES(f"until {_AID} douse the fire")(_meanwhile)


@OUTCOMES("begins to turn to stone and is restrained")
def _stiffen(reading: Reading) -> None:
    outcome = reading.latest("save")
    save = {key: outcome.keys[key] for key in ("save", "dc")} | ({"traits": ["magical"]} if reading.is_magic else {})
    effects = [{"to": "self", **save, "condition": "petrified"}, {"cure": THIS}]
    outcome.conditions.append("restrained")
    outcome.twists[f"turning_to_stone_{save['dc']}"] = {
        "passives": [{"on": "turn_end", "effects": effects}],
        "counts_as": ["petrified"],
    }


@OUTCOMES(
    "^(#|it) must repeat the save at the end of its next turn( becoming petrified on a failure or ending the effect"
    " on a success)?$|^on a success the effect ends( on #)?$"
    "|^on a failure # is petrified (for 24 hours|until freed by ~ other magic)$"
)
def _second_save(reading: Reading) -> None:
    if not any(name.startswith("turning_to_stone") for name in reading.latest().twists):
        raise Unread


@OUTCOMES(f"(instead |falls? |knocked )?{_CONDITION}")
def _condition(reading: Reading, name: str) -> None:
    reading.outcome().conditions.append(name)


def _twist(template: str, word: str, keys: Table) -> None:
    @OUTCOMES(template)
    def twist(reading: Reading) -> None:
        outcome = reading.open or reading.latest()
        outcome = outcome.worse if outcome.worse and word in ("until_hurt", "until_woken") else outcome
        outcome.conditions = outcome.conditions or [""]
        outcome.twists[word] = outcome.twists.get(word, {}) | keys


_twist("can't (use|take) reactions", "hampered", {"reactions": False})
_twist("its speed is halved", "slow", {"speed_percent": 50})
_twist("can't make more than one attack on its turn", "one_attack", {"extra_attacks": False})
_twist(
    "has disadvantage on strength checks and strength saves",
    "overpowered",
    {"passives": [{"when": "tagged(strength)", "save_advantage": -1}]},
)
_twist(
    "can (use|take) either an action or a bonus action on its turn (but )?not both",
    "one_action",
    {"free_actions": False},
)
_twist("can't regain hit points", "unhealing", {"healing": False})
_twist(
    "have disadvantage on strength-based attack rolls strength checks and strength saves",
    "weakened",
    {
        "passives": [
            {"when": "self.strength >= self.dexterity", "melee_advantage": -1},
            {"when": "tagged(strength)", "save_advantage": -1},
        ]
    },
)
_twist(f"(or (if )?)?{_AID} (wake it|shake (it|#) awake)", "until_woken", {"aid_cost": 1})
_twist(
    "(or until it|^this effect ends for a creature if #|^# wakes up if it) takes damage",
    "until_hurt",
    {"passives": [{"on": "hurt", "effects": [{"cure": THIS}]}]},
)
_twist("until the start of (its|#'s) next turn", "for_a_round", _until("turn_start"))
_twist("until the end of its turn", "for_a_turn", _until("turn_end"))


def _lasting(reading: Reading, span: str) -> Outcome:
    """All that one save gives ends together."""
    outcome = reading.latest()
    if outcome.lasts not in ("", span):
        raise Unread
    outcome.lasts = span
    return outcome


@OUTCOMES(r"(^these effects last )?for <\d+|\d+d\d+> <minute|hour|day>s?")
def _lasts(reading: Reading, count: str, unit: str) -> None:
    outcome = _lasting(reading, "long")
    if (count, unit) == ("1", "minute"):
        outcome.keys["rounds"] = ROUNDS_IN_A_MINUTE


@OUTCOMES("until the end of <its|#'s|@'s> next turn")
def _for_a_turn(reading: Reading, whose: str) -> None:
    _lasting(reading, whose.replace("#'s", "its")).keys["rounds"] = 1


OUTCOMES("until the (disease is cured|poison is neutralized)|until magic such as ~ removes the blindness")(_meanwhile)


@OUTCOMES(
    "^% can repeat the save (at the end of|on) each of its turns( with <disadvantage> if @ is within line of sight)?"
    r" ending the (effect|\w+ condition)( on itself| early)? (on a success|with a successful save)"
)
def _repeat(reading: Reading, harder: str | None) -> None:
    outcome = reading.latest()
    if "save" not in outcome.keys:
        raise Unread
    outcome.keys["repeat_save"] = True
    if harder:
        outcome.twists["hard_to_shake"] = {"passives": [{"when": f"tagged({THIS})", "save_advantage": -1}]}


@OUTCOMES(r"diseased$|contract a disease$|cursed with \w+ lycanthropy$")
def _later(reading: Reading) -> None:
    reading.latest("save").is_idle = True


@OUTCOMES(r"cursed with \w+ rot$")
def _curse(reading: Reading) -> None:
    outcome = reading.latest("save")
    outcome.conditions.append("")
    outcome.twists["cursed"] = {}


OUTCOMES(r"its hit point maximum decreases by \w+ for every 24 hours that elapse|at risk of suffocating")(_meanwhile)
OUTCOMES(r"cursed(?= if it is a creature$)|flammable objects in the aura that aren't being worn or carried ignite$")(
    passes
)
