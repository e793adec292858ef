"""What a result rests on: overrides, warnings, teams and their AIs, rules and stat blocks."""

import re
from collections.abc import Iterator
from itertools import compress

from affray._batch.origin import Origin
from affray._batch.report.blocks import Block, Code, Folded, Heading, Items, Line, Table
from affray._batch.report.commands import includes_of, overrides_of, shell_word, source_of
from affray._batch.report.numbers import counted, listed
from affray._batch.report.stat_blocks import stat_blocks
from affray._batch.report.wording import Wording, term_of
from affray._compile import Compiled, compile_scenario
from affray._scenario import stock
from affray._scenario.units import headcount
from affray._spec.rules import Rules
from affray._spec.teams import Units
from affray.spec import Scenario

MOST_LISTED = 12
MOST_UNFOLDED = 24  # Stat blocks, or warnings.

_AIS = {
    "tactical": "It weighs targets and places, and uses techniques and abilities.",
    "brute": "It makes its usual attack on the nearest enemy, uses no technique or ability, and ignores goals.",
    "random": "It picks evenly among its legal actions.",
    "search": "It plays out a few plans for each turn, and takes the best.",
}


def foundations(origin: Origin, *, with_ais: bool = True) -> Iterator[Block]:
    compiled, wording = compile_scenario(origin.scenario), Wording()
    yield from _source(origin)
    yield from _warnings(origin)
    yield Heading("Teams and their AIs" if with_ais else "Teams")
    yield from _teams(origin, compiled, wording, with_ais)
    yield Heading("Rules")
    yield from _rules(compiled.scenario.rules)
    yield Heading("Stat blocks")
    blocks = list(stat_blocks(compiled, wording))
    yield from blocks if len(blocks) <= MOST_UNFOLDED else [Folded(f"All {len(blocks):,}", blocks)]
    yield from _mentioned(compiled.scenario, wording)
    terms = Table(("term", "meaning"), sorted(wording.terms, key=lambda term: (term[0].lower(), term[1])), "<")
    yield Folded("What the terms mean", ["AP are Action Points, and RP are Reaction Points.", terms])


def about_ai(ai: str) -> str:
    """For its name, as --ai takes it."""
    return _AIS.get(re.sub(r":\s*\d+$", "", ai.lower()), "A bot or policy written in Python.")


def warnings_of(origin: Origin) -> list[str]:
    return list(dict.fromkeys((*origin.scenario.warnings, *origin.warnings)))


def _source(origin: Origin) -> Iterator[Block]:
    scenario = origin.scenario
    source, includes, overrides = source_of(scenario), includes_of(scenario), overrides_of(scenario)
    cells = "hexes" if scenario.rules.grid == "hex" else "squares"
    yield (
        f"The scenario {f'is {source}' if source else 'was made in Python'}, on a map of {scenario.map.width:,} by "
        f"{scenario.map.height:,} {cells} of 5 ft. "
        + f"It draws on {listed(includes, MOST_LISTED)}. " * bool(includes)
        + ("These values were changed, in this order:" if overrides else "No value of it was changed with --set.")
    )
    if overrides:
        yield Code("", "\n".join(f"--set {shell_word(each)}" for each in overrides))
    if origin.setup:
        yield f"The Python function {origin.setup} was called on each battle. Whatever it changed is not shown here."


def _warnings(origin: Origin) -> Iterator[Block]:
    if found := warnings_of(origin):
        items = Items([("", each) for each in found])
        yield Heading("Warnings")
        yield items if len(found) <= MOST_UNFOLDED else Folded(f"All {len(found):,}", [items])


def _teams(origin: Origin, compiled: Compiled, wording: Wording, with_ais: bool) -> Iterator[Block]:
    particulars: list[list[str]] = [[] for _ in compiled.rows["teams"]]
    for squad in compiled.squads:
        if (unit := squad.individual) and (phrase := wording.phrase(unit, ("name", "at"), ", ")):
            particulars[squad.team].append(f"{unit.name or compiled.kinds[squad.kind].name} ({phrase})")
    rows = []
    for (name, team), own in zip(compiled.scenario.teams.items(), particulars, strict=False):
        ai = origin.ais.get(name, "tactical" if team.ai == "human" else team.ai)
        waves = [f"in round {wave.round}, {_units(wave.units)}" for wave in team.waves]
        units = "; ".join([_units(team.units), *waves[:MOST_LISTED]])
        units += f"; and {counted(len(waves) - MOST_LISTED, 'more wave')}" * (len(waves) > MOST_LISTED)
        notes = wording.phrase(team, ("ai", "units", "waves", "deploy")), listed(own, MOST_LISTED)
        rows.append((name, ai, units, "; ".join(filter(None, notes))))
    shown = (True, with_ais, True, any(row[3] for row in rows))
    header, *cells = (tuple(compress(row, shown)) for row in (("team", "AI", "creatures", "besides"), *rows))
    yield Table(header, cells, "<")
    if with_ais:
        yield Items([(ai, about_ai(ai)) for ai in dict.fromkeys(row[1] for row in rows)])


def _units(units: Units) -> str:
    return listed([f"{headcount(each):,} × {kind}" for kind, each in units.items()], MOST_LISTED) or "none"


def _rules(rules: Rules) -> Iterator[Block]:
    usual, wording = stock.rules(), Wording()
    changed: list[tuple[str, str, str, str]] = []
    others: list[tuple[str, str, str, str]] = []
    for key, field in Rules.model_fields.items():
        is_usual = getattr(rules, key) == getattr(usual, key)
        if key == "meta" or (key == "reachable" and is_usual):
            continue
        if key == "reachable":
            changed.append((term_of(key), _reachable(rules, usual), "the stock table", field.description or ""))
            continue
        setting, default = (
            "left out" if getattr(each, key) is None else wording.value(each, key) for each in (rules, usual)
        )
        row = term_of(key), setting, "" if is_usual else default, field.description or ""
        (others if is_usual else changed).append(row)
    if changed:
        yield f"The marked {'rules differ' if changed[1:] else 'rule differs'} from affray's defaults."
        yield Table(("rule", "in force", "default", "meaning"), [*changed, *others], "<", range(len(changed)))
    else:
        yield "All the rules are at affray's defaults."
        yield Table(("rule", "in force", "meaning"), [(rule, value, text) for rule, value, _, text in others], "<")


def _reachable(rules: Rules, usual: Rules) -> str:
    return "; ".join(
        f"{attacker} on {target}: {', '.join(zones) or 'none'}"
        for attacker, row in rules.reachable.items()
        for target, zones in row.items()
        if zones != usual.reachable[attacker][target]
    )


def _mentioned(scenario: Scenario, wording: Wording) -> Iterator[Block]:
    """The hazards; and the conditions that have been named, with their passives, which may name more."""
    hazards: list[Line] = []
    for name, hazard in scenario.hazards.items():
        cells = f"on {counted(len(hazard.cells), 'cell')} at the start" * bool(hazard.cells)
        hazards.append((name, "; ".join(filter(None, (cells, wording.phrase(hazard, ["cells"]))))))
    conditions: dict[str, str] = {}
    while fresh := [name for name in scenario.conditions if name in wording.names and name not in conditions]:
        for name in fresh:
            entry = scenario.conditions[name]
            passives = (f"{each} ({wording.phrase(scenario.passives[each], joint=', ')})" for each in entry.passives)
            phrases = filter(None, (wording.phrase(entry, ["passives"]), *passives))
            conditions[name] = "; ".join(phrases) or "It does nothing by itself."
    for title, lines in (("Hazards", hazards), ("Conditions", sorted(conditions.items()))):
        if lines:
            yield from (Heading(title), Items(lines))
