"""A monster while it is being translated, and the entries that monsters share."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from affray._scenario import stock
from affray._scenario.scenario import Scenario
from affray._spec.names import fold, snake
from affray._spec.problems import Problem
from affray._srd.records import Record
from affray._srd.wording import called, words_in

Table = dict[str, Any]
Source = tuple[str, str]  # A monster's index, and the title of its trait or action.

HELD = "HELD"  # In a test: the other is grappled by this monster. It is spelled out once all its grapples are known.


class Shelf:
    """The names that are taken, and the entries that monsters share."""

    def __init__(self, rules: Scenario, refused: Mapping[Source, str]) -> None:
        self.rules = rules
        self.refused = refused  # What gave entries that the engine would not take, and why.
        self.source: Source = ("", "")  # What is being read.
        self.sources: dict[str, Source] = {}  # Of each entry.
        self.entries: dict[tuple[str, str], Table] = {}
        sections = ("conditions", "weapons", "abilities", "passives")
        self._taken = {fold(name) for each in sections for name in (*stock.tables(each), *getattr(self.rules, each))}
        self._shared: dict[tuple[str, str, str], str] = {}

    def name(self, wanted: str) -> str:
        """One that no entry has, so that no stock creature changes. A formula can hold it."""
        wanted = re.sub(r"[\W_]+", "_", snake(wanted).replace("'", "")).strip("_")[:150] or "entry"
        name, number = wanted, 1
        while fold(name) in self._taken:
            number += 1
            name = f"{wanted}_{number}"
        self._taken.add(fold(name))
        return name

    def share(self, section: str, wanted: str, entry: Table) -> str:
        """The name of an entry that is written once for all who have it."""
        key = (section, wanted, repr(entry))
        if key not in self._shared:
            self._shared[key] = self.name(f"srd_{wanted}" if section == "passives" else wanted)
            self.entries[section, self._shared[key]] = entry
            self.sources[self._shared[key]] = self.source
        return self._shared[key]

    def blame(self, problems: Iterable[Problem]) -> dict[Source, str]:
        """The traits and actions from which the faulty entries came, each with one fault."""
        named = [each for each in problems if len(each.path) > 1 and each.path[0] != "creatures"]
        found = {self.sources.get(str(each.path[1]), ("", "")): f"{each.path[-1]} {each.message}" for each in named}
        return {source: why for source, why in found.items() if source[1] and source not in self.refused}


@dataclass
class Draft:
    record: Record
    shelf: Shelf
    creature: Table = field(default_factory=dict)
    entries: dict[tuple[str, str], Table] = field(default_factory=dict)  # Its own, by section and name.
    actions: dict[str, str] = field(default_factory=dict)  # The names of their entries, by `action_key`.
    grapples: list[str] = field(default_factory=list)  # The conditions by which it holds others.
    inuring: dict[str, int] = field(default_factory=dict)  # Numbers for the titles to which others become immune.
    dropped: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    @cached_property
    def own_words(self) -> str:
        """Those by which its texts may call it."""
        record = self.record
        features = record.special_abilities + record.actions + record.reactions + record.legendary_actions
        return f"{called(record.name, (each.desc for each in features))} {record.type} {record.subtype}"

    def define(self, section: str, title: str, entry: Table) -> str:
        name = self.shelf.name(f"{self.record.index}_{title}")
        self.entries[section, name] = entry
        self.shelf.sources[name] = self.shelf.source
        return name

    def give(self, section: str, title: str, entry: Table, *, shared: bool = False) -> str:
        """Define an entry, and list it on the creature."""
        name = self.shelf.share(section, title, entry) if shared else self.define(section, title, entry)
        self.list(section, name)
        if section != "passives":
            self.actions.setdefault(action_key(title), name)
        return name

    def list(self, key: str, *names: str) -> None:
        self.creature[key] = [*dict.fromkeys([*self.creature.get(key, ()), *names])]

    def count(self, counter: str, start: int) -> None:
        self.creature.setdefault("counters", {})[counter] = start

    def rolled(self, counter: str, amount: str, start: int = 0) -> Table:
        """An effect's `counters`, which set one to an amount."""
        self.count(counter, start)
        return {counter: f"{amount} - self.counter({counter})"}

    def action(self, words: str) -> str:
        """The name of the weapon or the ability that a text calls so, or nothing."""
        return self.actions.get(action_key(words), "")

    def weapon(self, words: str) -> tuple[str, Table] | None:
        name = self.action(words)
        return (name, self.entries["weapons", name]) if ("weapons", name) in self.entries else None

    @property
    def weapons(self) -> dict[str, Table]:
        return {name: entry for (section, name), entry in self.entries.items() if section == "weapons"}


def action_key(title: str) -> str:
    """What "Claws" and "claw" share."""
    return " ".join(word.replace("hooves", "hoof").removesuffix("s") for word in words_in(title))


def all_of(*tests: str | None) -> str:
    given = [*dict.fromkeys(filter(None, tests))]
    return " and ".join(f"({test})" if " or " in test and len(given) > 1 else test for test in given)


def require(entry: Table, *tests: str | None) -> Table:
    """Add to its `when`."""
    if when := all_of(entry.get("when"), *tests):
        entry["when"] = when
    return entry
