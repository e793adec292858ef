"""Multiattacks. The record lists their choices, and the text must say no more than that."""

import re
from collections import Counter
from collections.abc import Sequence

from affray._spec import limits
from affray._srd.drafts import HELD, Draft, Table, action_key, require
from affray._srd.reading import Reading
from affray._srd.records import Feature, Step
from affray._srd.wording import NUMBERS, pattern, sentences
from affray.fastcore.dice.notation import parse_dice

_PLAIN_WORDS = (
    "a an the it its make can use attack melee ranged weapon with and or either to of which only be each alternatively"
    " instead replace in place those once any different as many has head other that while flying"
)
_NEEDS_NO_HAND = {"bite", "beak", "tail", "sting", "horn", "gore", "tusk", "hoof"}
_TOTAL = pattern(r"(@|it) (makes|can make) <count> (\w+ )?attacks(?! and| or| with)")
_IF_IT_CAN = pattern(r"if it has an? \w+ drawn|if @ is grappling a creature")
_FOLLOW_UP = pattern("if that attack hits @ can make one <name> attack against the same target")
# Each form has a record of its own, which lacks the weapons of the others.
_OF_A_FORM = pattern(r"\(?\b\w+ form\)?|like an? \w+( or an? \w+)?|with its \w+|(?!can)\b\w+ attacks")
_INSTEAD = re.compile(r"^or |alternatively|instead|place| form\b")
_TWICE = re.compile(r"use (?:it )?(\w+(?: \w+)?) twice")
_SO_MANY = rf"(?:({'|'.join(NUMBERS[1:])}|\dd\d) (?:(?:melee |ranged )?(?:attack )?with it )?)?"
_ROLLED = pattern(r"<\d>d<\d>")
_MORE = "further_attacks"  # A counter.


def add_multiattack(reading: Reading, feature: Feature, text: str) -> None:
    record, choice = reading.draft.record, feature.action_options
    options = [each.items or [each] for each in choice.among.options] if choice else [feature.actions]
    options = options or [[]]
    known = set(action_key(" ".join([_PLAIN_WORDS, *NUMBERS, *(each.name for each in record.actions)])).split())
    known |= _NEEDS_NO_HAND if record.name.endswith("Form") else set()  # They are another form's.
    names = {action_key(each.name.partition("(")[0]) for each in record.actions} - {""}
    reading.counts, totals, has_attacked = True, set(), False
    for sentence in sentences(text, reading.draft.own_words):
        plain = _OF_A_FORM.sub("", sentence.plain) if " form" in sentence.plain else sentence.plain
        plain = plain.removesuffix(" if it can")
        totals |= {NUMBERS.index(found[1])} if (found := _TOTAL.match(plain)) else set()
        if (found := _FOLLOW_UP.fullmatch(plain)) and _follow_up(reading, options[0], found[1]):
            options, totals = [[]], set()
            continue
        words = action_key(plain[found.end() :] if (found := _IF_IT_CAN.match(plain)) else plain)
        words = _TWICE.sub(r"two \1", words)
        is_plain = words and all(word in known or _ROLLED.fullmatch(word) for word in words.split())
        adds = has_attacked and not (found or _INSTEAD.search(sentence.plain))
        if adds or not (is_plain and all(_is_listed(name, words, options) for name in names)):
            reading.leave_out(sentence)
        has_attacked = has_attacked or "attack" in sentence.plain
    lists = [strikes for steps in options if len(strikes := _strikes(reading, steps)) > 1]
    counted = {sum(name in reading.draft.weapons for name in strikes) for strikes in lists}
    if (choice and choice.choose != 1) or not (totals <= counted or " drawn" in text):
        reading.doubts.append("its text and its list of attacks differ")
    _give(reading, lists)


def _is_listed(name: str, words: str, options: Sequence[Sequence[Step]]) -> bool:
    """Whether some choice has an action wherever the words name it, and as many times as they say."""
    if name not in words:
        return True
    counts = {str(_times(steps, name)) for steps in options} - {"0"}
    said = re.findall(rf"\b{_SO_MANY}{re.escape(name)}\b", words)
    return all(counts and (str(NUMBERS.index(each)) if each in NUMBERS else each) in {"", *counts} for each in said)


def _times(steps: Sequence[Step], name: str) -> int | str:
    counts = [str(each.count) for each in steps if action_key(each.action_name.partition("(")[0]) == name]
    return sum(map(int, counts)) if all(map(str.isdecimal, counts)) else counts[0]


def _follow_up(reading: Reading, steps: Sequence[Step], words: str) -> bool:
    first, second = reading.draft.weapon(steps[0].action_name if steps else ""), reading.draft.weapon(words)
    if not (first and second and len(steps) == 2):
        return False
    entry = {"on": "hit", "when": "self.acting", "per_turn": 1, "effects": [{"to": "other", "attack": second[0]}]}
    first[1]["passives"] = [*first[1].get("passives", ()), reading.draft.define("passives", "follow up", entry)]
    reading.is_kept = True
    return True


def _strikes(reading: Reading, steps: Sequence[Step]) -> list[str]:
    """The names for one choice. Those that need something of the target come last, since the others may bring it."""
    draft, names = reading.draft, list[str]()
    held = {action_key(each.action_name) for each in steps} - _NEEDS_NO_HAND
    for step in steps:
        variant = "thrown" if step.type == "ranged" else "two-handed" if len(held) == 1 else ""
        name = draft.action(f"{step.action_name} {variant}") or draft.action(step.action_name)
        entry = _entry(draft, name)
        count = draft.creature.get("counters", {}).get("heads") if "head" in str(step.count).lower() else step.count
        if name in draft.weapons and (dice := _ROLLED.fullmatch(str(count))):
            names += [name, *[_further(draft, step, entry, dice[0])] * (int(dice[1]) * int(dice[2]) - 1)]
        elif entry and "area" not in entry and entry.get("target") in (None, "enemy") and str(count).isdecimal():
            names += [name] * min(int(count), limits.MULTIATTACK + 1)
        else:
            reading.doubts.append(f"{step.action_name!r} is not among its attacks")
    if len(names) > limits.MULTIATTACK:
        reading.doubts.append(f"attacks beyond {limits.MULTIATTACK}")
    return sorted(names, key=lambda name: bool(_need(draft, name)))[: limits.MULTIATTACK]


def _need(draft: Draft, name: str) -> str:
    """What a weapon needs to have befallen its target."""
    when: str = draft.weapons.get(name, {}).get("when", "")
    return when if when.startswith((HELD, "other.has")) else ""


def _entry(draft: Draft, name: str) -> Table:
    return draft.entries.get(("weapons", name)) or draft.entries.get(("abilities", name), {})


def _further(draft: Draft, step: Step, weapon: Table, dice: str) -> str:
    """A weapon for the attacks after the first, whose number is rolled as each turn starts."""
    roll = {"counters": draft.rolled(_MORE, f"{dice} - 1")}
    draft.give("passives", f"{dice}_attacks", {"on": "turn_start", "effects": [roll]}, shared=True)
    return draft.give("weapons", f"{step.action_name} again", weapon | {"spends": {_MORE: 1}})


def _give(reading: Reading, lists: list[list[str]]) -> None:
    """The best in melee is the creature's own, and the rest are abilities. One that is part of another is idle."""
    draft, kept = reading.draft, list[list[str]]()

    def worth(names: list[str]) -> tuple[bool, float, int]:
        weapons = [each for name in names if (each := draft.weapons.get(name))]
        sure = [draft.weapons[name] for name in names if name in draft.weapons and not _need(draft, name)]
        dice = [text for each in sure for text in (each.get("damage", 0), *each.get("extra_damage", {}).values())]
        return all("reach" in each for each in weapons), sum(float(parse_dice(each).mean) for each in dice), len(names)

    for names in sorted(lists, key=worth, reverse=True):
        if not any(Counter(names) <= Counter(each) for each in kept):
            kept.append(names)
    for number, names in enumerate(kept, 1):
        if number > 1 or reading.limits:
            entry = require({"attacks": names, **reading.limits}, *(_need(draft, name) for name in names))
            draft.give("abilities", f"{reading.title} {number}", entry)
        else:
            draft.creature["multiattack"] = names
        reading.is_kept = True
