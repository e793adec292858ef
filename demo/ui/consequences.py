"""What effects, conditions and standing passives do, in plain words with no capital and no full stop."""

from collections.abc import Iterator, Mapping

from affray import Scenario, spec
from affray.demo.art.text import label
from affray.demo.ui.formulas import formula_words, is_plain, words

SPEEDS = {"land": "walking", "fly": "flying", "swim": "swimming"}

_NO_ACTIONS = -10  # A loss of so many AP is meant to take them all.
_NUMBERS = {
    "ac": "{} AC",
    "ac_per_value": "{} AC for each point of it",
    "armor": "{} AC from armor, unless it wears better",
    "to_hit": "{} to hit",
    "saves": "{} to saves",
    "action_points": "{} AP a turn",
    "damage_taken": "{} damage from each hit",
    "soak": "{} damage stopped from each hit",
    "bonus_might": "{} times its Might in damage",
}
_ADVANTAGES = {
    "advantage": "its attacks",
    "melee_advantage": "its melee attacks",
    "advantage_against": "attacks against it",
    "melee_advantage_against": "melee attacks against it",
    "save_advantage": "its saves",
}
_FLAGS = {
    ("immobile", True): "cannot move",
    ("prone", True): "must stand before it moves",
    ("stops_chosen_speed", True): "loses one of its speeds",
    ("unseen", True): "is seen only from beside it",
    ("aided", True): "can strike any part of a larger creature",
    ("raised_arms", True): "a called shot at its arms needs other numbers",
    ("evasion", True): "takes half as much from damage that a save can halve",
    ("critical", True): "all its hits are critical",
    ("critical_against", True): "all hits on it are critical",
    ("reactions", False): "cannot react",
    ("focus", False): "cannot call shots",
    ("dexterity_to_ac", False): "adds no Dexterity to its AC",
    ("provokes", False): "gives no opening when it moves away",
    ("healing", False): "cannot be healed",
    ("extra_attacks", False): "makes only one attack roll in an action",
    ("free_actions", False): "takes no free actions",
}
_AMOUNTS = {
    "heal": "heals {}",
    "temporary_hp": "gets {} temporary HP",
    "push": "is pushed {} ft",
    "pull": "is pulled {} ft",
    "teleport": "leaps up to {} ft",
}
_CHANGES = {"action_points": "gets {} AP", "movement": "gets {} ft of movement", "max_hp": "gets {} to its full HP"}
_OUTCOMES = {
    "disarm": "drops its weapon",
    "succeed": "escapes after all",
    "kill": "dies",
    "stabilize": "stops dying",
    "drain": "loses as much of its full HP",
    "leech": "gives that much HP to its attacker",
}
_GROUPS = {"allies": "each ally", "enemies": "each enemy", "all": "everyone", "nearest": "the nearest enemy"}


def condition_words(scenario: Scenario, name: str) -> str:
    """What it does to its bearer. Its passives are only named, since they may give the condition in their turn."""
    if not (condition := scenario.conditions.get(name)):
        return ""
    return ", ".join(filter(None, [modifier_words(condition), *(f"has {label(each)}" for each in condition.passives)]))


def modifier_words(rules: spec.Condition | spec.Passive) -> str:
    parts = [
        "cannot act"
        if key == "action_points" and isinstance(amount, int) and amount <= _NO_ACTIONS
        else _told(text, amount, is_signed=True)
        for key, text in _NUMBERS.items()
        if (amount := getattr(rules, key, None))
    ]
    parts += [advantage_words(getattr(rules, key), what) for key, what in _ADVANTAGES.items()]
    parts += [text for (key, value), text in _FLAGS.items() if getattr(rules, key, None) is value]
    parts += [_told("{}% of its speed", rules.speed_percent)] * (rules.speed_percent != 100)
    caps = {way: feet for key, way in SPEEDS.items() if (feet := getattr(rules.max_speed, key, None)) is not None}
    parts += [f"no {way}" + f" faster than {feet} ft" * bool(feet) for way, feet in caps.items()]
    parts += [f"takes {damage_words(rules.damage, rules.damage_type)} each turn"] * bool(rules.damage)
    extras = ((rules.bonus_damage, rules.bonus_damage_type), (rules.extra_damage, None))
    parts += [f"deals an extra {damage_words(dice, sort)}" for dice, sort in extras if dice]
    parts += [f"resists {words(', '.join(rules.resist))}"] * bool(rules.resist)
    parts += [f"immune to {words(', '.join(rules.immune))}"] * bool(rules.immune)
    return ", ".join(filter(None, parts))


def effect_words(
    scenario: Scenario, effect: spec.Effect | spec.SavedEffect, target: str = "it", other: str = "the target"
) -> str:
    """`target` is what its usual recipient is called, and `other` the other party."""
    named = {"target": target, "self": "it", "other": other}
    recipient = named.get(effect.to) or recipient_words(effect.to, effect.within)
    suffered = " and ".join(filter(None, _suffered(scenario, effect, other)))
    parts = [
        f"{recipient} {suffered}" * bool(suffered),
        _told(f"it moves up to {{}} ft toward {recipient}", effect.advance, other),
        f"it makes a free attack on {recipient} with the {words(effect.attack or '')}" * bool(effect.attack),
        f"it summons {formula_words(effect.count, other)} × {words(effect.summon or '')}" * bool(effect.summon),
        f"it leaves {words(effect.hazard or '')} on the ground" * bool(effect.hazard),
    ]
    if not (text := ", and ".join(filter(None, parts))):
        return ""
    if effect.save != "none":
        text += f", {'halved by' if effect.half_on_save else 'unless it makes'} {save_words(effect.save, effect.dc)}"
    return text + f", if {formula_words(effect.when, other)}" * bool(effect.when)


def recipient_words(group: str, feet: int | None) -> str:
    return _GROUPS[group] + f" within {feet} ft" * bool(feet)


def save_words(save: str, dc: object) -> str:
    article = "an" if save == "intelligence" else "a"
    return f"{article} {label(save)} save" + f" of DC {dc}" * isinstance(dc, int)


def damage_words(dice: object, sort: str | None, other: str = "the target") -> str:
    if isinstance(dice, Mapping):
        return " and ".join(damage_words(each, name, other) for name, each in dice.items())
    return _told(f"{{}} {words(sort) + ' ' if sort else ''}damage", dice, other)


def advantage_words(levels: int | str, what: str) -> str:
    if not is_plain(levels):
        return _told(f"Advantage {{}} on {what}", levels)
    return f"{'Disadvantage' if str(levels).startswith('-') else 'Advantage'} on {what}" * bool(levels)


def signed(amount: object) -> str:
    return str(amount).replace("-", "−", 1) if str(amount).startswith("-") else f"+{amount}"


def _suffered(scenario: Scenario, effect: spec.Effect | spec.SavedEffect, other: str) -> Iterator[str]:
    yield f"takes {damage_words(effect.damage, effect.damage_type, other)}" * bool(effect.damage)
    if effect.condition:
        meaning = condition_words(scenario, effect.condition)
        yield f"gets {label(effect.condition)}" + f" ({meaning})" * bool(meaning)
    yield from (_told(text, getattr(effect, key), other) for key, text in _AMOUNTS.items())
    yield from (_told(text, getattr(effect, key), other, is_signed=True) for key, text in _CHANGES.items())
    for counter, amount in effect.counters.items():
        yield _told(f"gets {{}} {words(counter)}", amount, other, is_signed=True)
    yield f"is rid of {words(', '.join(effect.cure))}" * bool(effect.cure)
    yield from (text for key, text in _OUTCOMES.items() if getattr(effect, key))


def _told(text: str, amount: object, other: str = "its opponent", *, is_signed: bool = False) -> str:
    """The text with the amount in place of its braces. Empty if there is no amount."""
    if not amount:
        return ""
    shown, note = (amount, "") if is_plain(amount) else ("X", f" (X is {formula_words(amount, other)})")
    return text.replace("{}", signed(shown) if is_signed else str(shown), 1) + note
