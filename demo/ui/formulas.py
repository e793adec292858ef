"""A scenario's formulas in plain words."""

import re
from collections.abc import Callable, Mapping

_WHO = r"(self|other|bearer)"
_NOT = r"(not )?"
_NAME = r"\(([^()]*)\)"
_NEAR = rf"(allies|enemies)_near\({_WHO}, (\d+)\)"
_WHOLE = r"(?![\w.]| ?[-+*/])"  # The number before it is not the start of a sum.
_SAVES = ("fortitude", "reflex", "will", "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_ONE = {"allies": "ally", "enemies": "enemy"}
_SHARES = {"2": "half", "3": "a third of", "4": "a quarter of"}
_ATTACKS = {"melee": "in melee", "ranged": "at range", "critical": "a critical hit", "advantage": "at Advantage"}
_ATTACKS |= {"flanking": "from a flank"}
_OWN = {"hp": "HP", "max_hp": "full HP", "moved": "feet moved this turn", "holding": "number of captives"}
_AMOUNTS = {
    "damage": "the damage",
    "overkill": "the damage beyond the last hit point",
    "distance": "the distance in feet",
    "round": "the round",
    "margin": "the roll's lead over the AC",
    "cover": "the bonus from cover",
}
_SIGNS = {"<=": "is at most", ">=": "is at least", "==": "is", "!=": "is not", "<": "is under", ">": "is over"}


def words(name: str) -> str:
    return name.replace("_", " ")


def is_plain(amount: object) -> bool:
    """Whether it is only numbers and dice, which need no telling."""
    return not re.search(r"[a-z_]{3}", str(amount))


def formula_words(formula: object, other: str = "the other") -> str:
    """`other` is what the other party is called. Whatever has no words is left as it is written."""
    text = str(formula)
    if (capped := re.fullmatch(r"min\(((?:[^(),]|\([^()]*\))*), (\d+)\)", text)) is not None:
        return f"{formula_words(capped[1], other)}, up to {capped[2]}"
    if (either := re.fullmatch(r"2\*\(([^()]*[<=>][^()]*)\)-1", text)) is not None:
        return f"+1 if {formula_words(either[1], other)}, or else −1"
    phrases = _phrases({"self": "it", "other": other, "bearer": "the one affected"})

    def said(found: re.Match[str]) -> str:
        return next(say(*each.groups()) for form, say in phrases.items() if (each := re.fullmatch(form, found[0])))

    return re.sub("|".join(phrases), said, text)  # In one pass, so that no phrase is taken for a formula.


def _phrases(who: Mapping[str, str]) -> dict[str, Callable[..., str]]:
    """By the pattern that each tells. The first that fits is used."""
    whose = {key: "its" if name == "it" else f"{name}'s" for key, name in who.items()}
    return {
        rf"{_NOT}{_WHO}\.has{_NAME}": lambda no, x, name: f"{who[x]} is {no or ''}{words(name)}",
        rf"{_NOT}{_WHO}\.tied{_NAME}": lambda no, x, name: f"it has {no or ''}made {who[x]} {words(name)}",
        rf"{_NOT}{_WHO}\.acting": lambda no, x: f"it is {no or ''}{whose[x]} turn",
        rf"{_NOT}{_WHO}\.acted": lambda no, x: f"{who[x]} has {no or ''}had a turn",
        rf"{_NOT}tagged{_NAME}": lambda no, name: (
            f"the save is {no or ''}{name.title()}" if name in _SAVES else f"the harm is {no or ''}{words(name)}"
        ),
        rf"{_NEAR} (>= 1|== 0){_WHOLE}": lambda side, x, feet, test: (
            f"{'no' if test == '== 0' else 'an'} {_ONE[side]} is within {feet} ft of {who[x]}"
        ),
        _NEAR: lambda side, x, feet: f"the number of {side} within {feet} ft of {who[x]}",
        rf"{_WHO}\.moved >= (\d+){_WHOLE}": lambda x, feet: f"{who[x]} has moved {feet} ft this turn",
        rf"\bdistance <= (\d+){_WHOLE}": lambda feet: f"{who['other']} is within {feet} ft",
        rf"{_WHO}\.max_hp ?/ ?([234])\b": lambda x, by: f"{_SHARES[by]} {whose[x]} full HP",
        r"\bdamage ?/ ?([234])\b": lambda by: f"{_SHARES[by]} the damage",
        rf"{_WHO}\.counter{_NAME}": lambda x, name: f"{whose[x]} count of {words(name)}",
        rf"{_WHO}\.(\w+)": lambda x, key: f"{whose[x]} {_OWN.get(key, key.title() if key in _SAVES else key)}",
        rf"{_NOT}\b({'|'.join(_ATTACKS)})\b": lambda no, key: f"the attack is {no or ''}{_ATTACKS[key]}",
        rf"\b({'|'.join(_AMOUNTS)})\b": _AMOUNTS.__getitem__,
        r"\b(min|max)\(": lambda key: f"the {'least' if key == 'min' else 'greatest'} of (",
        rf" ({'|'.join(_SIGNS)}) ": lambda sign: f" {_SIGNS[sign]} ",
    }
