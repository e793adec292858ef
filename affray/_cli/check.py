"""Check a scenario, and show the numbers that follow from it.

It names every problem, or warns of likely mistakes and lists each creature's AC, to-hit and damage.
Of the creatures in included files, it covers those that are fielded.
Damage is the exact mean against the average AC of the creature's enemies, with no Soak or resistance.
A turn is all its AP spent on that one attack, and on reloading.
"""

from argparse import ArgumentParser, Namespace

from affray._cli.arguments import add_json, add_scenario, load_scenario
from affray._cli.terminal import print_json, print_table, printable, say
from affray._compile import compile_scenario
from affray._compile.names import total
from affray._odds.sheets import Attack, Sheet, sheets

EXAMPLES = ("affray check ford", "affray check my_battle.toml --set creatures.ogre.hp=80 --json")


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    add_json(parser)


def execute(arguments: Namespace) -> None:
    scenario = load_scenario(arguments)
    compiled = compile_scenario(scenario)
    creatures = sheets(scenario)
    teams = {team.name: 0 for team in compiled.teams}
    for squad in compiled.squads:
        if squad.team != compiled.scenery:
            teams[compiled.teams[squad.team].name] += squad.size
    if arguments.json:
        described = {name: _as_json(sheet) for name, sheet in creatures.items()}
        sizes = {name: {"units": count} for name, count in teams.items()}
        print_json({"scenario": scenario.name, "warnings": scenario.warnings, "teams": sizes, "creatures": described})
        return
    warnings = len(scenario.warnings)
    verdict = f"no problems{f', {warnings} warning' * bool(warnings)}{'s' * (warnings > 1)}"
    say(printable(f"{scenario.name or arguments.scenario}: {verdict}"))
    field = f"{scenario.map.width} by {scenario.map.height} {'hexes' if scenario.rules.grid == 'hex' else 'squares'}"
    say(printable(f"{field}; {', '.join(f'{name} {count:,}' for name, count in teams.items())}"))
    say()
    rows: list[tuple[object, ...]] = [
        ("creature", "HP", "AC", "touch", "AP", "attack", "to hit", "damage", "vs AC", "an action", "a turn")
    ]
    for name, sheet in creatures.items():
        own = (name, sheet.hp, total(sheet.ac), sheet.touch_ac, sheet.action_points)
        attacks = [_columns(attack, sheet.against_ac) for attack in sheet.attacks] or [("",) * 6]
        rows += [(*(("",) * len(own) if index else own), *attack) for index, attack in enumerate(attacks)]
    print_table(rows, "<>>>><><>")


def _columns(attack: Attack, against: int) -> tuple[str, ...]:
    bonuses = [f"{bonus:+}" for bonus in attack.to_hit]
    to_hit = f"{len(bonuses)} × {bonuses[0]}" if len(bonuses) > 2 and len(set(bonuses)) == 1 else "/".join(bonuses)
    means = ("?" if mean is None else f"{mean:,.2f}" for mean in (attack.mean_damage, attack.damage_a_turn))
    return (attack.name, to_hit or "no roll", attack.damage, str(against), *means)


def _as_json(sheet: Sheet) -> dict[str, object]:
    """`to_hit` and `damage_a_turn` are those of its usual attack."""
    usual = sheet.attacks[0] if sheet.attacks else None
    return sheet._asdict() | {
        "ac": total(sheet.ac),
        "ac_modifiers": dict(sheet.ac),
        "to_hit": usual.to_hit[0] if usual and usual.to_hit else None,
        "damage_a_turn": usual.damage_a_turn if usual else 0.0,
        "attacks": [attack._asdict() for attack in sheet.attacks],
    }
