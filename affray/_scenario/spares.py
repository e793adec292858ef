"""What an included file holds and the scenario has no use for, such as the rest of a bestiary."""

from affray._scenario.documents import Document
from affray._scenario.mentions import HELD_SECTIONS, rules_of, summoned_by
from affray._scenario.units import groups
from affray._spec.names import fold
from affray._spec.problems import KeyPath
from affray._spec.scenario import ScenarioFields


def spare_entries(document: Document, resolved: ScenarioFields) -> set[KeyPath]:
    """The folded paths of included or stock creatures that are not fielded, and of what no other creature has."""
    changed = {path[:2] for path in document.origins if len(path) > 2}

    def included(section: str) -> set[KeyPath]:
        paths = ((section, fold(name)) for name in document.data.get(section) or ())
        return {path for path in paths if path not in changed and document.is_included(path)}

    named = {("creatures", fold(name)) for name in document.data.get("creatures") or ()}
    summoned = {fold(name) for each in resolved.creatures.values() for name in summoned_by(resolved, each)}
    from_stock = {("creatures", name) for name in map(fold, resolved.creatures) if name not in summoned} - named
    spare = (included("creatures") | from_stock) - {("creatures", fold(group.kind)) for group in groups(resolved)}
    kept = [each for name, each in resolved.creatures.items() if ("creatures", fold(name)) not in spare]
    used = {(section, fold(name)) for each in kept for section, name in rules_of(resolved, each)}
    for section in HELD_SECTIONS:
        spare |= included(section) - used
    return spare - {("weapons", "unarmed")}
