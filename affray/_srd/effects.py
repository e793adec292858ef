"""Outcomes as effects, and the conditions that they need."""

import json
from typing import Any

from affray._srd.drafts import Draft, Table, all_of, require
from affray._srd.outcomes import THIS
from affray._srd.reading import Outcome, Part, Reading

INURED = "inured"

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
        return [*part.tests, f"not other.tied({_marker(reading.draft)})"]
    return part.tests


def _in_order(effect: Table) -> Table:
    return {key: effect[key] for key in ("to", "when", "save", "dc", "damage", "condition") if key in effect} | effect


def _marker(draft: Draft) -> str:
    return draft.shelf.share("conditions", INURED, {"ends": "never"})


def _effects(reading: Reading, outcome: Outcome) -> list[Table]:
    effect = {key: value for key, value in outcome.keys.items() if value}
    effects = [require(effect, *outcome.tests)]
    if outcome.conditions:
        name = effect["condition"] = condition_of(reading, outcome)
        if "frightened" in outcome.conditions:  # Fear counts only while its source is in sight.
            effect.setdefault("tied", "source")
        if effect.get("tied") == "reach":
            reading.draft.grapples.append(name)
    if outcome.conditions and outcome.worse and outcome.worse.conditions:
        worse = condition_of(reading, outcome.worse)
        effect["critical"] = {"margin": outcome.worse.keys["margin"], "condition": worse}
        if outcome.worse.twists:  # Waking leaves the lesser condition.
            lasting: Table = {key: effect[key] for key in ("condition", "rounds") if key in effect}
            effects.append({"when": f"other.has({worse})", **lasting})
    if reading.is_magic and effect.keys() & {"save", "damage"}:
        effect["traits"] = ["magical"]
    if outcome.inures:
        mark = {"condition": _marker(reading.draft), "tied": "source"}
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
    causes = [name for name in named[:1] if name not in (base, "grappled")]  # A poison that paralyzes, say.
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
