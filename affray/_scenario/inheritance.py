"""`extends`: an entry that starts from another."""

from typing import Any

from affray._scenario import stock
from affray._spec import limits
from affray._spec.creatures import OF_OBJECTS
from affray._spec.names import find, fold, quote, suggest
from affray._spec.problems import refusal


def without(table: Any, *keys: str) -> dict[str, Any]:
    """A table less some keys, however they are spelled."""
    unwanted = set(map(fold, keys))
    return {key: value for key, value in table.items() if fold(key) not in unwanted}


def merged(base: Any, top: Any, exact: bool = False) -> Any:
    """`top` over `base`: tables merge key by key, and anything else replaces. Keys under `meta` match exactly."""
    if not isinstance(base, dict) or not isinstance(top, dict):
        return top
    table = dict(base)
    spellings = {} if exact else {fold(key): key for key in base}
    for given, value in top.items():
        # Popped, so that a key that `top` spells twice stays twice, and is reported.
        key = spellings.pop(fold(given), given)
        table[key] = merged(base.get(key), value, exact or fold(key) == "meta")
    return table


def parent_of(entry: Any) -> Any:
    """What an entry gives as `extends`, or None."""
    key = find("extends", entry) if isinstance(entry, dict) else None
    return key and entry[key]


def extends_itself(name: str, entry: Any) -> bool:
    """Whether an entry builds on the included or stock one that it replaces."""
    parent = parent_of(entry)
    return isinstance(parent, str) and fold(parent) == fold(name)


def _comes_alive(entry: dict[str, Any]) -> bool:
    """Whether a creature states another type than "object", as a mimic that extends a barrel does."""
    key = find("type", entry)
    return key is not None and fold(str(entry[key])) != "object"


class Inheritance:
    """The entries of one section, each with what it inherits."""

    def __init__(self, section: str, entries: dict[str, Any]) -> None:
        self._section = section
        self._entries = entries
        self._keys = {fold(name): name for name in entries}

    def flattened(self, name: str, chain: tuple[str, ...] = ()) -> Any:
        """An entry merged over its ancestors. Raises ScenarioError, with a path from the section down."""
        entry = self._entries[name]
        parent = parent_of(entry)
        if parent is None:
            return entry
        if not isinstance(parent, str):
            raise refusal(f"must be one name, not {quote(parent)}", name, "extends")
        chain = (*chain, name)
        own = None if extends_itself(name, entry) else self._keys.get(fold(parent))
        if own in chain:
            circle = " -> ".join(map(quote, (*chain[chain.index(own) :], own)))
            raise refusal(f"the entries extend each other in a circle: {circle}", name, "extends")
        if len(chain) > limits.EXTENDS_DEPTH:
            raise refusal(f"the limit is {limits.EXTENDS_DEPTH} entries that extend one another", chain[0], "extends")
        if own is not None:
            base = self.flattened(own, chain)
        elif key := stock.key(self._section, parent):
            base = stock.tables(self._section)[key]
        else:
            known = [*(other for other in self._entries if other != name), *stock.tables(self._section)]
            message = f"unknown {stock.noun(self._section)} {quote(parent)}{suggest(parent, known)}"
            raise refusal(message, name, "extends")
        if self._section == "creatures" and isinstance(base, dict) and _comes_alive(entry):
            base = without(base, *OF_OBJECTS)
        return merged(base, without(entry, "extends"))
