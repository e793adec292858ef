"""Outcomes as effects, and the conditions that they need."""

import json
from typing import Any

from affray._spec.limits import NEAR_FEET
from affray._srd.drafts import Table, all_of, require
from affray._srd.outcomes import THIS
from affray._srd.reading import Outcome, Part, Reading

# An effect gives one condition. The first of these that it names stands for all those that it covers.
_COVERS = {
    "petrified": "unconscious paralyzed stunned incapacitated restrained blinded poisoned frightened",
    "unconscious": "paralyzed stunned incapacitated restrained blinded poisoned frightened prone",
    "paralyzed": "stunned incapacitated restrained blinded poisoned frightened",
    "stunned": "incapacitated restrained blinded poisoned frightened",
    "restrained": "grappled blinded poisoned frightened",
    "blinded": "poisoned frightened",
}
_NOT_DEEDS = {"save", "dc", "when", "rounds", "tied", "escape_dc", "end_cost", "repeat_save", "half_on_save"}


def effects_of(reading: Reading, part: Part) -> list[Table]:
    """Each has the part's aim, but not its tests."""
    effects: list[Table] = []
    for outcome in part.outcomes:
        if outcome.conditions or outcome.keys.keys() - _NOT_DEEDS:
            effects += ({**part.aim, **_in_order(each)} for each in _effects(reading, outcome))
        elif outcome.keys and not (outcome.is_idle or reading.doubts):
            reading.doubts.append("what follows its save")
    return effects * part.times


def tests_of(reading: Reading, part: Part) -> list[str]:
    """What each recipient must pass."""
    if any(each.inures for each in part.outcomes):
        return [*part.tests, f"not other.tied({_inured(reading)})"]
    return part.tests


def _in_order(effect: Table) -> Table:
    return {key: effect[key] for key in ("to", "when", "save", "dc", "damage", "condition") if key in effect} | effect


def _marker(reading: Reading, name: str) -> str:
    return reading.draft.shelf.share("conditions", name, {"ends": "never"})


def _inured(reading: Reading) -> str:
    """The mark of those who are immune. Each of a monster's traits and actions has its own."""
    number = reading.draft.inuring.setdefault(reading.title, len(reading.draft.inuring) + 1)
    return _marker(reading, f"inured_{number}".removesuffix("_1"))


def _end_with_its_turn(reading: Reading, effect: Table) -> None:
    """The monster marks the bearers as its turn starts, and frees those as it ends. `rounds` frees any out of line."""
    names = [*dict.fromkeys([effect["condition"], effect.get("critical", effect)["condition"]])]
    fading, near = _marker(reading, "fading"), {"to": "all", "within": NEAR_FEET}
    effect |= {"rounds": 2, "tied": "source", "cure": fading}
    mark = {"when": " or ".join(f"other.tied({name})" for name in names), "condition": fading, "tied": "source"}
    free = {"when": f"other.tied({fading})", "cure": [*names, fading]}
    for moment, each in (("turn_start", mark), ("turn_end", free)):
        reading.draft.give("passives", f"{names[-1]}_{moment}", {"on": moment, "effects": [near | each]}, shared=True)


def _effects(reading: Reading, outcome: Outcome) -> list[Table]:
    effect = {key: value for key, value in outcome.keys.items() if value}
    effects = [require(effect, *outcome.tests)]
    if outcome.conditions:
        name = effect["condition"] = condition_of(reading, outcome)
        if "frightened" in outcome.conditions:  # Fear counts only while its source is in sight.
            effect.setdefault("tied", "source")
        if effect.get("tied") == "reach":
            reading.draft.grapples.append(name)
    if outcome.worse and not (
        outcome.conditions
        and outcome.worse.keys.keys() <= {"margin", "rounds"}
        and outcome.worse.lasts in ("", outcome.lasts)
    ):
        reading.doubts.append("what a bad failure brings")
    elif outcome.worse:
        worse = condition_of(reading, outcome.worse)
        effect["critical"] = {"margin": outcome.worse.keys["margin"], "condition": worse}
        if outcome.worse.twists:  # Waking leaves the lesser condition.
            lasting: Table = {key: effect[key] for key in ("condition", "rounds") if key in effect}
            effects.append({"when": f"other.has({worse})", **lasting})
    if outcome.conditions and outcome.lasts == "@'s":
        _end_with_its_turn(reading, effect)
    if reading.is_magic and effect.keys() & {"save", "damage"}:
        effect["traits"] = ["magical"]
    if outcome.inures:
        mark = {"condition": _inured(reading), "tied": "source"}
        if outcome.inures == "always":
            effects.append(mark)
        else:
            effect["on_save"] = [mark]
    return effects


def condition_of(reading: Reading, outcome: Outcome) -> str:
    """One of the rules' own conditions, or one that builds on it."""
    shelf, named = reading.draft.shelf, [*dict.fromkeys(filter(None, outcome.conditions))]
    base = next((name for name in _COVERS if name in named), named[0] if named else "")
    if lost := set(named) - {base, *_COVERS.get(base, "").split()}:
        reading.doubts.append(f"being {' and '.join(sorted(lost))} as well as {base}")
    causes = [name for name in named[:1] if name != base]  # A poison that paralyzes, or a grapple that restrains.
    if not (outcome.twists or causes):
        return base
    wanted = "_".join([*causes, *filter(None, [base]), *outcome.twists])
    entry: Table = {"extends": base} if base else {"ends": "never"}
    counts_as, passives = [*causes, *filter(None, [base])], []
    for keys in outcome.twists.values():
        entry |= keys
        counts_as += keys.get("counts_as", ())
        passives += keys.get("passives", ())
    entry |= {"counts_as": counts_as} if counts_as else {}
    entry |= {"passives": passives} if passives else {}
    name = shelf.share("conditions", wanted, entry)
    if passives and shelf.entries["conditions", name] is entry:
        own = (shelf.share("passives", name, replaced(each, THIS, name)) for each in passives)
        entry["passives"] = [*(shelf.rules.conditions[base].passives if base else ()), *own]
    return name


def replaced(entry: Table, word: str, meaning: str) -> Any:
    """A copy in which a word that stood in for something is spelled out."""
    return json.loads(json.dumps(entry).replace(word, meaning))


def aimed(effects: list[Table], *tests: str) -> list[Table]:
    """Copies for which the tests must hold too."""
    return [{**each, "when": all_of(*tests, each.get("when"))} if tests else each for each in effects]
