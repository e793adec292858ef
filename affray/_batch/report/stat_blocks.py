"""Stat blocks, as a bestiary prints them. AC and attacks are the compiled ones, with every modifier added."""

import re
from collections import Counter
from collections.abc import Iterator

from affray._batch.report.blocks import Line, StatBlock
from affray._batch.report.numbers import listed
from affray._batch.report.wording import Wording, with_mean
from affray._compile import Compiled, OptionKey
from affray._compile.conditions import SAVES, TWIN_SAVES
from affray._compile.names import total
from affray._compile.rows import Row
from affray._scenario.mentions import rules_of
from affray._spec.names import snake
from affray._spec.values import ABILITIES
from affray.fastcore.core import CELL_FEET, NONE, Delivery
from affray.fastcore.dice.notation import Dice

MOST_NAMED = 8

_SPEEDS = {"speed": "", "fly": "fly ", "swim": "swim "}
# The keys that have a place of their own, or that are part of a number shown. All others follow by name.
_OF_CREATURES = (
    *("size", "type", "hp", *_SPEEDS, *ABILITIES, *TWIN_SAVES, "saves"),
    *("ac", "defense", "armor", "shield", "ac_bonus"),
    *("weapons", "multiattack", "techniques", "abilities", "passives", "attack_bonus", "casting_ability"),
    *("raw", "spell_proficiency", "weapon_proficiencies", "armor_proficiencies", "ranks", "damage_abilities"),
)
_OF_WEAPONS = (
    *("kind", "damage", "damage_type", "extra_damage", "bonus_damage", "bonus_damage_type", "damage_ability"),
    *("to_hit", "reach", "range", "max_range", "category", "limb", "requires"),
)


def stat_blocks(compiled: Compiled, wording: Wording) -> Iterator[StatBlock]:
    """One for each kind that is fielded or can be summoned."""
    counts: list[Counter[int]] = [Counter() for _ in compiled.kinds]
    names: list[list[str]] = [[] for _ in compiled.kinds]
    for squad in compiled.squads:
        counts[squad.kind][squad.team] += squad.size
        if squad.individual and squad.individual.name:
            names[squad.kind].append(squad.individual.name)
    teams = [*(f"in {team.name}" for team in compiled.teams), "on the field"]
    for index, kind in enumerate(compiled.kinds):
        fielded = ", ".join(f"{count:,} {teams[team]}" for team, count in counts[index].items()) or "summoned"
        named = f": {listed(names[index], MOST_NAMED)}" * bool(names[index])
        sort = kind.creature.type if kind.creature.type != "living" else "creature"
        parts = [("", list(_numbers(compiled, index, wording))), *_rules(compiled, index, wording)]
        yield StatBlock(
            kind.name, f"{kind.creature.size} {sort}; {fielded}{named}", [each for each in parts if each[1]]
        )


def _numbers(compiled: Compiled, index: int, wording: Wording) -> Iterator[Line]:
    kind = compiled.kinds[index]
    creature, bonuses = kind.creature, compiled.rows["kinds"][index]["saves"]
    worn = [*(each for each in creature._armors if isinstance(each, str)), *["shield"] * bool(creature.shield)]
    yield "AC", f"{total(kind.ac)}" + f" ({', '.join(worn)})" * bool(worn)
    yield "HP", with_mean(creature.hp)
    if creature.type != "object":
        speeds = [f"{mode}{getattr(creature, key)} ft" for key, mode in _SPEEDS.items() if getattr(creature, key)]
        yield "Speed", ", ".join(speeds) or "0 ft"
        yield "", ", ".join(f"{key[:3].title()} {getattr(creature, key):+}" for key in ABILITIES)
        saves = ABILITIES if compiled.scenario.rules.ability_saves else (*TWIN_SAVES, *creature.saves)
        names = {key: key[:3] if key in ABILITIES else key for key in saves}
        yield "Saves", ", ".join(f"{name.title()} {bonuses[SAVES[key]]:+}" for key, name in names.items())
    yield from ((term[0].upper() + term[1:], value) for term, value in wording.lines(creature, _OF_CREATURES))


def _rules(compiled: Compiled, index: int, wording: Wording) -> Iterator[tuple[str, list[Line]]]:
    scenario, creature = compiled.scenario, compiled.kinds[index].creature
    held: dict[str, list[Line]] = {"passives": [], "weapons": [], "abilities": [], "techniques": []}
    carried = () if creature.type == "object" else compiled.kinds[index].weapons
    shown = [name for name in carried if name in creature.weapons] or carried  # The unarmed strike, if it has no more.
    if creature.multiattack:
        times = Counter(creature.multiattack).items()
        held["weapons"].append(("Multiattack", ", ".join(f"{count} × " * (count > 1) + name for name, count in times)))
    for section, name in rules_of(scenario, creature):
        entry = getattr(scenario, section)[name]
        if section != "weapons":
            is_reaction = section == "passives" or getattr(entry, "trigger", "none") != "none"
            cost = "" if entry.cost is None else f"{entry.cost} {'RP' if is_reaction else 'AP'}"
            held[section].append((name, "; ".join(filter(None, (cost, wording.phrase(entry, ["cost"]))))))
        elif name in shown:
            phrases = [*_attacks(compiled, index, name), wording.phrase(entry, _OF_WEAPONS)]
            held[section].append((name, "; ".join(filter(None, phrases))))
    short = _short_names(compiled.kinds[index].name, {name for lines in held.values() for name, _ in lines})

    def shortened(text: str) -> str:
        return re.sub(r"\w+", lambda word: short.get(word[0], word[0]), text)

    for section, lines in held.items():
        title = "Attacks" if section == "weapons" else section.title()
        yield title, [(f"{shortened(name)}.", shortened(text)) for name, text in lines]


def _short_names(kind: str, names: set[str]) -> dict[str, str]:
    """In a troll's own block, troll_claw is claw."""
    short = {name: name.removeprefix(f"{snake(kind)}_") for name in names}
    return {name: each for name, each in short.items() if each and each not in names}


def _attacks(compiled: Compiled, index: int, weapon: str) -> Iterator[str]:
    """Its plain attack; and another if it can be thrown as well."""
    kind, rows = compiled.kinds[index], compiled.rows
    for key in (OptionKey(weapon), OptionKey(weapon, thrown=True)):
        if key not in kind.option_numbers:
            continue
        strike = rows["strikes"][rows["options"][kind.first_option + kind.option_numbers[key]]["first_strike"]]
        if strike["delivery"] == Delivery.AEROSOL:
            aim = "no roll"
        elif strike["melee"]:
            reach = (strike["reach"] or rows["kinds"][index]["reach"]) + strike["extra_reach"]
            aim = f"{strike['to_hit']:+} to hit, reach {reach * CELL_FEET} ft"
        else:
            aim = f"{strike['to_hit']:+} to hit, range {strike['increment']:,}/{strike['farthest'] * CELL_FEET:,} ft"
        yield f"{'or thrown, ' * key.thrown}{aim}, {_damage(compiled, strike)}"


def _damage(compiled: Compiled, strike: Row) -> str:
    words = []
    for place, portion in enumerate([*strike.get("damage", ()), *filter(None, [strike.get("bonus")])]):
        dice = compiled.dice[portion["dice"]]
        modified = Dice(dice.terms, dice.constant + (0 if place else strike["damage_modifier"]))
        others = [name for bit, name in enumerate(compiled.damage_types) if portion["alternatives"] >> bit & 1]
        first = "bonus" if portion["type"] == NONE else compiled.damage_types[portion["type"]]
        words.append(f"{with_mean(str(modified))} {' or '.join([first, *others])}")
    return f"{' plus '.join(words) or 'no'} damage"
