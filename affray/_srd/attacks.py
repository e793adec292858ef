"""The clauses of an attack: its roll, its reach, whom it can strike, and its damage."""

import re

from affray._srd.drafts import HELD, Table, require
from affray._srd.reading import Grammar, Reading, Unread

ATTACKS = Grammar()
ENLARGED = "enlarged"

_HELPLESS = ("restrained", "incapacitated", "stunned", "paralyzed", "unconscious")
_DICE = re.compile(r"(\d+)d(\d+)(.*)")


@ATTACKS(r"^(melee|ranged|melee or ranged) (weapon|<spell>) attack <[+-]\d\d?> to hit( \(<[^()]{1,60}>\))?")
def _roll(reading: Reading, spell: str | None, bonus: str, remark: str | None) -> None:
    """Natural weapons are always ready, as a stat block's attacks are; and two on one limb never strike as a pair."""
    if reading.weapon:
        raise Unread
    reading.weapon = {"to_hit": int(bonus), "limb": "torso", "traits": ["natural", "spell"] if spell else ["natural"]}
    if remark:
        reading.doubts.append(f"'{remark}'")


def _weapon(reading: Reading) -> Table:
    if not reading.weapon:
        raise Unread
    return reading.weapon


@ATTACKS("reach <n> feet")
def _reach(reading: Reading, feet: str) -> None:
    _weapon(reading)["reach"] = max(int(feet), 5)  # A swarm stands beside its prey, since no two share a cell.


@ATTACKS("(or )?ranged? <n>( feet)?(/<n>)? feet")
def _range(reading: Reading, usual: str, farthest: str | None) -> None:
    keys = {"kind": "shoot", "range": int(usual), "max_range": int(farthest or usual)}
    if "reach" in _weapon(reading):
        reading.variants["thrown"] = keys | {"reach": None}
    else:
        reading.weapon |= keys


@ATTACKS("one willing creature or a creature that is grappled by @ incapacitated or restrained")
def _helpless(reading: Reading) -> None:
    require(_weapon(reading), " or ".join([HELD, *(f"other.has({name})" for name in _HELPLESS)]))


@ATTACKS("one (<prone> )?(<size> or smaller )?(target|creature)( in @'s space)?( <(not )?grappled> by @)?$")
def _target(reading: Reading, prone: str | None, size: str | None, held: str | None) -> None:
    tests = (prone and "other.has(prone)", size and f"other.size <= {size}", held and held.replace("grappled", HELD))
    require(_weapon(reading), *tests)


@ATTACKS("^hit( <dice> <type> damage)?")
def _hit(reading: Reading, dice: str | None, kind: str | None) -> None:
    _weapon(reading).update({"damage": dice, "damage_type": kind, "damage_ability": "none"} if dice else {})


@ATTACKS(r"plus <dice> <type>( or <type>)? damage( \(@'s choice\))?")
def _plus(reading: Reading, dice: str, kind: str, other: str | None) -> None:
    if reading.open or "damage" not in reading.weapon or kind in reading.weapon.get("extra_damage", ()):
        raise Unread
    reading.weapon.setdefault("extra_damage", {})[kind] = dice
    if other:
        reading.doubts.append(f"the choice of {other} damage")


def _instead(reading: Reading, kind: str) -> Table:
    if reading.open or _weapon(reading).get("damage_type") != kind:
        raise Unread
    return reading.weapon


@ATTACKS("(or )?<dice> <type> damage if (used|wielded) with two hands( to make a melee attack)?")
def _two_hands(reading: Reading, dice: str, kind: str) -> None:
    _instead(reading, kind)
    worn = (f"{each.desc} {[piece.index for piece in each.armor]}" for each in reading.draft.record.armor_class)
    if not any("shield" in each for each in worn):
        reading.variants["two-handed"] = {"damage": dice}


@ATTACKS("in melee or <dice> <type> damage at range")
def _at_range(reading: Reading, dice: str, kind: str) -> None:
    _instead(reading, kind)
    if "thrown" not in reading.variants:
        raise Unread
    reading.variants["thrown"]["damage"] = dice


@ATTACKS(r"or <dice> <type> damage in \w+( or \w+)? form")
def _other_form(reading: Reading, dice: str, kind: str) -> None:
    _instead(reading, kind)


@ATTACKS("or <dice> <type> damage (if @ has half of its hit points or fewer|while <enlarged>)")
def _two_sizes(reading: Reading, dice: str, kind: str, enlarged: str | None) -> None:
    """The weapon has the lesser dice, and a passive adds the rest."""
    weapon = _instead(reading, kind)
    less, more = map(_DICE.fullmatch, (weapon["damage"], dice) if enlarged else (dice, weapon["damage"]))
    if not (less and more and less.groups()[1:] == more.groups()[1:] and int(less[1]) < int(more[1])):
        raise Unread
    weapon["damage"], extra = less[0], f"{int(more[1]) - int(less[1])}d{less[2]}"
    if enlarged:  # The condition brings the passive, so that an AI sees what it is worth.
        weapon["traits"].append(f"{ENLARGED}_{extra}")
    else:
        entry = {"when": "self.hp > self.max_hp / 2", "extra_damage": extra}
        weapon.setdefault("passives", []).append(reading.draft.shelf.share("passives", f"full_swarm_{extra}", entry))


@ATTACKS("if @ scores a critical hit it rolls damage dice three times instead of twice")
def _brutal(reading: Reading) -> None:
    weapon = _weapon(reading)
    for kind, dice in [(weapon.get("damage_type"), weapon.get("damage", "")), *weapon.get("extra_damage", {}).items()]:
        if rolled := _DICE.match(dice):
            reading.add(when="critical", damage=f"{rolled[1]}d{rolled[2]}", damage_type=kind)


@ATTACKS(r"instead of dealing damage @ can grapple # \(escape dc <n>\)")
def _or_grapple(reading: Reading, dc: str) -> None:
    _weapon(reading)
    hold = {"condition": "grappled", "tied": "reach", "escape_dc": int(dc)}
    harmless = dict.fromkeys(("damage", "damage_type", "damage_ability", "extra_damage"))
    reading.variants["grapple"] = harmless | {"on_hit": [hold]}
    reading.draft.grapples.append("grappled")


@ATTACKS(r"@ can't (\w+ another target|use its \w+ on another target|make \w+ attacks against other targets)")
@ATTACKS(r"@ can \w+ only the grappled creature")
def _one_at_a_time(reading: Reading) -> None:
    require(_weapon(reading), f"self.holding == 0 or {HELD}")


@ATTACKS(r"@ can <automatically> hit # with its \w+|has advantage on attack rolls to do so")
def _sure_of_its_prey(reading: Reading, surely: str | None) -> None:
    weapon, entry = _weapon(reading), {"when": HELD, **({"to_hit": 100} if surely else {"advantage": 1})}
    weapon.setdefault("passives", []).append(reading.draft.define("passives", f"{reading.title} held", entry))


@ATTACKS(r"@ makes one <name> attack against a <size> or smaller (target|creature) it is grappling")
def _on_its_prey(reading: Reading, words: str, size: str) -> None:
    if reading.weapon or not (found := reading.draft.weapon(words)):
        raise Unread
    reading.weapon = {key: value for key, value in found[1].items() if key not in ("on_hit", "when", "passives")}
    require(reading.weapon, HELD, f"other.size <= {size}")


@ATTACKS("if the attack hits( # takes the \\w+'s damage)?")
def _if_it_hits(reading: Reading) -> None:
    _weapon(reading)
