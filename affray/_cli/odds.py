"""Show the exact odds of one action between two fresh creatures, alone in the open.

The weapon is in hand and loaded. The map, the teams and reactions play no part.
"""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Mapping
from dataclasses import asdict

from affray._cli.arguments import add_json, add_scenario, add_seed, whole
from affray._cli.histogram import percent, print_histogram
from affray._cli.terminal import print_json, print_table, printable, say, warn
from affray._odds import AttackRoll, Odds, odds
from affray._odds.duel import MAX_TRIALS
from affray._scenario import load
from affray._scenario.overrides import UNUSED
from affray._spec.limits import RANGE_FEET, SPLIT
from affray._spec.values import feet
from affray.spec import ScenarioError

EXAMPLES = (
    "affray odds duel knight ogre",
    "affray odds duel archer knight --technique aimed_shot --distance 120 --part head",
    "affray odds duel trooper troll --weapon grenade --distance 30 --sample 100000",
)
_CHOICES = ("weapon", "technique", "ability", "off_hand", "split", "lethal", "thrown", "distance", "part", "sample")


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument("attacker", metavar="ATTACKER", help="a creature of the scenario or the stock")
    parser.add_argument("target", metavar="TARGET", help="another, or the same kind again")
    parser.add_argument("--weapon", metavar="W", help="default: its multiattack, or the weapon in hand")
    parser.add_argument("--technique", metavar="T", help="one that the attacker knows")
    parser.add_argument("--distance", type=_feet, default=5, metavar="FT", help="in feet (default: 5)")
    parser.add_argument("--part", metavar="P", help="call the shot at a part of the target, or a detail of one")
    parser.add_argument("--off-hand", metavar="W", help="attack with two weapons; this is the second")
    parser.add_argument("--split", type=whole(1, SPLIT), default=1, metavar="N", help="split proficiency among N rolls")
    parser.add_argument("--lethal", action=BooleanOptionalAction, help="for a weapon that can be either")
    parser.add_argument("--thrown", action=BooleanOptionalAction, help="default: if the target is out of reach")
    parser.add_argument("--ability", metavar="A", help="use an ability instead, with the target as an ally")
    parser.add_argument("--sample", type=whole(1, MAX_TRIALS), metavar="N", help="also resolve it N times, as a battle")
    add_seed(parser)
    add_json(parser)


def _feet(text: str) -> int:
    try:
        return int(feet(1, RANGE_FEET).read(text))
    except ScenarioError as error:
        raise ArgumentTypeError(str(error)) from None


def execute(arguments: Namespace) -> None:
    choices = {name: getattr(arguments, name) for name in _CHOICES}
    scenario = load(arguments.scenario, arguments.overrides)
    for warning in scenario.warnings:
        if not warning.endswith(UNUSED):  # No team need field what is asked about here.
            warn(warning)
    found = odds(scenario, arguments.attacker, arguments.target, seed=arguments.seed, **choices)
    if arguments.json:
        print_json(_as_json(found))
    else:
        say(printable(f"{arguments.attacker} on {arguments.target}: {found.action}, at {arguments.distance} ft"))
        _print(found, arguments.ability is not None)


def _as_json(found: Odds) -> dict[str, object]:
    keys = ("hit", "mean_damage", "damage", "rider", "kill")
    answer = {key: getattr(found, key) for key in ("action", *keys, "mean_healing", "healing", "parts", "part_chances")}
    answer |= {
        "modifiers": found.modifiers,
        "conditions": found.conditions,
        "advantage": found.advantage,
        "ac": found.ac,
    }
    answer["rolls"] = [{key: getattr(roll, key) for key in roll.__slots__} for roll in found.rolls]
    roles = {("attacker", "target")[id]: each for id, each in found.creatures.items()}
    answer["creatures"] = {role: {key: getattr(each, key) for key in keys} for role, each in roles.items()}
    return answer | ({"sampled": asdict(found.sampled)} if found.sampled else {})


def _print(found: Odds, is_ability: bool) -> None:
    for roll in found.rolls:
        say(printable(f"  {_roll_in_words(roll)}"))
    say()
    heals = found.mean_healing > 0
    harms = not is_ability or found.mean_damage > 0
    shown = {
        "hit": not is_ability,
        "mean_damage": harms,
        "mean_healing": heals,
        "rider": found.rider > 0,
        "kill": harms,
    }
    rows = [("", "exact", "sampled")] if found.sampled else []
    for key in (key for key, wanted in shown.items() if wanted):
        values = (getattr(found, key), getattr(found.sampled, key, None))
        exact, sampled = ("" if n is None else f"{n:,.2f}" if key.startswith("mean") else percent(n) for n in values)
        rows.append((key.replace("_", " "), exact, sampled))
    print_table(rows)
    if found.sampled:
        say(f"{found.sampled.trials:,} trials, seed {found.sampled.seed}")
    if own := found.creatures.get(0):
        say(f"\nIt catches the attacker too: {percent(own.hit)} of the time, for {own.mean_damage:,.2f} mean damage.")
    if found.part_chances:
        say("\n" + printable(f"A hit strikes: {_listed(found.part_chances)}"))
    for heading, chances in (("damage", found.damage), ("healing", found.healing)):
        if max(chances) > 0:
            say()
            print_histogram(chances, heading)


def _roll_in_words(roll: AttackRoll) -> str:
    terms = [*(term for term in roll.modifiers.items() if term[0] != "conditions"), *roll.conditions.items()]
    sources = ", ".join(f"{name.replace('_', ' ')} {amount:+}" for name, amount in terms)
    words = f"{roll.weapon}: {f'{roll.count} rolls at ' * (roll.count > 1)}{sum(roll.modifiers.values()):+}"
    words += f" ({sources})" * bool(sources) + f", Advantage {roll.advantage:+}" * bool(roll.advantage)
    if roll.ac is None:
        return f"{words} sets the DC of the saves"
    return f"{words} against {roll.ac}: {percent(roll.hit)}{' each' * (roll.count > 1)}"


def _listed(chances: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {chance:.0%}" for name, chance in chances.items())
