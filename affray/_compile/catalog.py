"""The entries of a battle's scenario, and adding to them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any

from affray import spec
from affray._scenario import resolve, stock
from affray._scenario.mentions import damage_dealt
from affray._scenario.stock import OF_THE_FIELD, SECTIONS
from affray._spec import limits
from affray._spec.model import EMPTY, FrozenDict, Model, to_json_data
from affray._spec.names import fold, quote
from affray._spec.problems import ScenarioError, refusal
from affray._spec.values import NAME

Entries = dict[str, dict[str, Any]]
"""By section and name."""

_ENTRY_SECTIONS = tuple(section for section in SECTIONS if section not in OF_THE_FIELD)


class Catalog:
    """A resolved scenario, whose entries can be found and added to without going through them all."""

    def __init__(self, scenario: spec.Scenario) -> None:
        self.scenario = scenario

    @cached_property
    def keys(self) -> dict[str, dict[str, str]]:
        """By section and folded name."""
        return {section: {fold(key): key for key in getattr(self.scenario, section)} for section in _ENTRY_SECTIONS}

    @cached_property
    def _damage_types(self) -> frozenset[str]:
        return _types_dealt(self.scenario)

    def key(self, section: str, name: str) -> str | None:
        return self.keys[section].get(fold(name))

    def extended(self, creature: str, entries: Mapping[str, Mapping[str, Any]]) -> tuple["Catalog", Entries]:
        """A catalog that has the entries, and a creature of these or of the stock; and all that is new in it.

        An entry that it has already may be given again, but not changed: creatures in play depend on it. Raises
        ScenarioError.
        """
        given = self._read(entries)
        is_plain = not (self.scenario.passives or given["passives"])  # Passives have limits that the whole must keep.
        if is_plain and not any(self.key("conditions", name) is None for name in given["conditions"]):
            try:
                catalog, new = self._joined(self._excerpt(creature, given), creature, given)
            except ScenarioError:
                pass  # The whole scenario has the last word, and knows every name that may have been meant.
            else:
                if catalog._is_within_limits():
                    return catalog, new
        return self._joined(self.scenario, creature, given)

    def with_effects(self, effects: Sequence[spec.Effect]) -> tuple["Catalog", Sequence[spec.Effect]]:
        """A catalog for the host's effects, and those linked. Raises ScenarioError, with paths from within them."""
        name = next(name for number in count() if self.key("abilities", name := f"effects_{number}") is None)
        abilities = FrozenDict({**self.scenario.abilities, name: spec.Ability(effects=effects)})
        try:
            linked = resolve(self.scenario._with(abilities=abilities), abilities=[name])
        except ScenarioError as error:
            within = 4 if len(effects) == 1 else 3
            raise ScenarioError(each._replace(path=each.path[within:]) for each in error.problems) from None
        return Catalog(linked), linked.abilities[name].effects

    def _read(self, entries: Mapping[str, Mapping[str, Any]]) -> Entries:
        given: Entries = {section: {} for section in _ENTRY_SECTIONS}
        for section, table in entries.items():
            if section not in given or not isinstance(table, Mapping):
                raise refusal(f"entries are tables by name under {', '.join(given)}; {quote(section)} is not")
            spellings: dict[str, str] = {}
            for written, entry in table.items():
                name = NAME.read(written)
                key = self.key(section, name) or spellings.setdefault(fold(name), name)
                given[section][key] = _model(section, name, entry)
        return given

    def _excerpt(self, creature: str, given: Entries) -> spec.Scenario:
        """The scenario with no units, and only the entries that these can refer to: a creature's, and conditions."""
        scenario, creatures = self.scenario, list(given["creatures"].values())
        if key := self.key("creatures", creature):
            creatures.append(scenario.creatures[key])
        elif key := stock.key("creatures", creature):
            creatures.append(stock.entry("creatures", key))
        words = ["unarmed", creature, *(word for each in creatures for word in _words(each))]
        tables = {
            section: FrozenDict(
                (key, getattr(scenario, section)[key]) for word in words if (key := self.key(section, word))
            )
            for section in _ENTRY_SECTIONS
            if section not in ("conditions", "creatures")
        }
        own = self.key("creatures", creature)
        teams = FrozenDict(
            (name, team._with(units=EMPTY, waves=(), goal=None)) for name, team in scenario.teams.items()
        )
        creature_table = FrozenDict({own: scenario.creatures[own]} if own else {})
        return scenario._with(**tables, creatures=creature_table, teams=teams, objects=EMPTY)

    def _joined(self, base: spec.Scenario, creature: str, given: Entries) -> tuple["Catalog", Entries]:
        """Resolve the given entries within `base`, which is the scenario or an excerpt, and take in what is new."""
        merged = {section: FrozenDict({**getattr(base, section), **table}) for section, table in given.items()}
        linked = resolve(base._with(**merged), creatures=[creature])
        new: Entries = {}
        for section in _ENTRY_SECTIONS:
            known = getattr(self.scenario, section)
            for name, entry in getattr(linked, section).items():
                if name not in known:
                    new.setdefault(section, {})[name] = entry
                elif name in given[section] and entry != known[name]:
                    raise refusal("the battle has a different entry of this name; choose another name", section, name)
        if base is self.scenario:
            return Catalog(linked), new
        grown = {section: FrozenDict(getattr(self.scenario, section) | table) for section, table in new.items()}
        catalog = Catalog(self.scenario._with(**grown))
        catalog.keys = self.keys | {
            section: self.keys[section] | {fold(name): name for name in table} for section, table in new.items()
        }
        catalog._damage_types = self._damage_types | _types_dealt(linked)
        return catalog, new

    def _is_within_limits(self) -> bool:
        return max(map(len, self.keys.values())) <= limits.KINDS and len(self._damage_types) <= limits.DAMAGE_TYPES


def _types_dealt(scenario: spec.Scenario) -> frozenset[str]:
    return frozenset(fold(name) for _, name in damage_dealt(scenario))


def _words(creature: spec.Creature) -> Iterator[str]:
    """All the text in its fields, among which is every name that it refers to."""
    for value in vars(creature).values():
        yield from (each for each in (value if isinstance(value, tuple | list) else [value]) if isinstance(each, str))


def _model(section: str, name: str, entry: object) -> Model:
    if isinstance(entry, SECTIONS[section]):
        return entry
    if not isinstance(entry, Mapping):
        raise refusal(f"must be a {SECTIONS[section].__name__} or a table, not {quote(entry)}", section, name)
    try:
        return SECTIONS[section](**to_json_data(entry))
    except ScenarioError as error:
        raise ScenarioError(problem._under(section, name) for problem in error.problems) from None
