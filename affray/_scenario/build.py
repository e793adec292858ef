"""From a document to a Scenario, going on past each problem so that all are found."""

from math import isqrt
from typing import Any

from affray._placement import layout_of
from affray._scenario.checks import faults
from affray._scenario.documents import Document, folded
from affray._scenario.idle_keys import idle_keys
from affray._scenario.inheritance import Inheritance, without
from affray._scenario.references import link
from affray._scenario.spares import spare_entries
from affray._scenario.stock import SECTIONS
from affray._scenario.units import groups, headcount, listed_units, zones
from affray._scenario.warnings import likely_mistakes
from affray._spec import limits
from affray._spec.map import Map
from affray._spec.model import FrozenDict, Model, field_reader
from affray._spec.names import fold, quote
from affray._spec.passives import Passive
from affray._spec.problems import KeyPath, Problem, ScenarioError
from affray._spec.rules import Rules
from affray._spec.scenario import AnyScenario, ScenarioFields
from affray._spec.teams import Individual
from affray._spec.values import NAME, read_keys

# What stands in for required fields in an entry that is at fault, so that the rest of it can be checked.
_STAND_INS: dict[str, dict[str, Any]] = {
    "bodies": {"parts": {"torso": {"share": 100}}},
    "armors": {"bonus": 0},
    "abilities": {"heal": 0},
    "creatures": {"hp": 1},
}
FOOTPRINT_SIDES = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}
_CELLS_FOR_EACH_TAKEN = 8


def build(model: type[AnyScenario], document: Document) -> AnyScenario:
    """Raises ScenarioError, with every problem in the document."""
    problems = list(document.problems)
    data = _without_nulls(document.data, keep=True)
    for key in SECTIONS:
        most = {"teams": limits.TEAMS, "hazards": limits.HAZARDS}.get(key, limits.KINDS)
        if isinstance(data.get(key), dict) and (count := len(_without_nulls(data[key], keep=True))) > most:
            raise ScenarioError([document.placed(Problem((key,), f"there are {count:,} {key}; the limit is {most:,}"))])
    fields: dict[str, Any] = {}
    for key, value in data.items():
        if key in SECTIONS:
            fields[key] = _section(key, value, problems)
        elif key in ("rules", "map"):
            fields[key] = _entry(Rules if key == "rules" else Map, _without_nulls(value), (key,), problems)
        else:
            try:
                fields[key] = field_reader(ScenarioFields, key)(value if key == "meta" else _without_nulls(value))
            except ScenarioError as error:
                problems += [problem._under(key) for problem in error.problems]
    if document.drawing:
        fields["map"]._picture = document.drawing.picture
    scenario = model._unchecked(**fields)
    resolved = link(scenario, problems)
    if "map" not in data:
        field = _roomy_map(resolved)
        scenario, resolved = scenario._with(map=field), resolved._with(map=field)
    problems += faults(resolved, problems)
    try:
        if problems:
            raise ScenarioError(problems)
        layout = layout_of(resolved)
    except ScenarioError as error:
        raise ScenarioError(map(document.placed, error.problems)) from None
    found = (*likely_mistakes(scenario, resolved, document), *idle_keys(scenario, resolved), *layout.warnings)
    spare = spare_entries(document, resolved)
    heeded = (each for each in found if folded(each.path[:2]) not in spare)
    warnings = (*document.warnings, *map(document.placed, heeded))
    scenario._warnings = resolved._warnings = tuple(map(str, dict.fromkeys(warnings)))
    scenario._document, scenario._resolved = document, resolved
    return scenario


def _without_nulls(value: Any, keep: bool = False) -> Any:
    """A null stands for a key that is left out, except in `meta`. With `keep`, inner tables keep theirs."""
    if isinstance(value, list):
        return [_without_nulls(item) for item in value]
    if not isinstance(value, dict):
        return value
    given = ((key, item) for key, item in value.items() if item is not None)
    return {key: item if keep or fold(key) == "meta" else _without_nulls(item) for key, item in given}


def _section(section: str, table: Any, problems: list[Problem]) -> FrozenDict[str, Model]:
    if not isinstance(table, dict):
        problems.append(Problem((section,), f"must be entries by name, such as [{section}.NAME], not {quote(table)}"))
        return FrozenDict()
    # Nulls within an entry stay until it is flattened, since they also take out what it inherits.
    entries, faults_in_names = read_keys(_without_nulls(table, keep=True), NAME)
    problems += [problem._under(section) for problem in faults_in_names]
    inheritance = Inheritance(section, entries)
    models = {}
    for name, entry in entries.items():
        try:
            entry = inheritance.flattened(name)
        except ScenarioError as error:
            problems += [problem._under(section) for problem in error.problems]
            entry = _STAND_INS.get(section, {}) | without(entry, "extends", *_STAND_INS.get(section, ()))
        models[name] = _entry(SECTIONS[section], _without_nulls(entry), (section, name), problems)
    return FrozenDict(models)


def _entry(model: type[Model], table: Any, path: KeyPath, problems: list[Problem]) -> Model:
    """The model that a table makes; or, after noting its problems, one made of its keys that are sound."""
    stand_ins = _STAND_INS.get(str(path[0]), {})
    if not isinstance(table, dict):
        problems.append(Problem(path, f"must be a table, not {quote(table)}"))
        return _stand_in(model, stand_ins)
    try:
        return model(**table)
    except ScenarioError as error:
        problems += [problem._under(*path) for problem in error.problems]
        sound = without(table, *stand_ins, *(str(problem.path[0]) for problem in error.problems if problem.path))
    try:
        return model(**stand_ins, **sound)
    except ScenarioError:
        return _stand_in(model, stand_ins)


def _stand_in(model: type[Model], fields: dict[str, Any]) -> Model:
    """A passive that does nothing would be refused, and no one key suits both sorts."""
    return Passive._unchecked() if model is Passive else model(**fields)


def _roomy_map(scenario: ScenarioFields) -> Map:
    """An open field of the default shape, grown to hold every unit, cell and zone."""
    least = Map._unchecked()
    sides = {name: FOOTPRINT_SIDES.get(creature.size, 1) for name, creature in scenario.creatures.items()}
    taken = sum(headcount(group.units) * sides.get(group.kind, 1) ** 2 for group in groups(scenario))
    height = max(least.height, isqrt(taken * _CELLS_FOR_EACH_TAKEN * least.height // least.width))
    width = height * least.width // least.height
    corners = [(x + across, y + down) for x, y, across, down in zones(scenario)]
    corners += ((x + 1, y + 1) for hazard in scenario.hazards.values() for x, y in hazard.cells)
    for group, _, unit in listed_units(scenario):
        if cell := unit.at if isinstance(unit, Individual) else unit:
            corners.append((cell[0] + sides.get(group.kind, 1) + 1, cell[1] + sides.get(group.kind, 1) + 1))
    width, height = (min(max(values), limits.MAP_SIDE) for values in zip((width, height), *corners, strict=True))
    return Map(width=width, height=height)
