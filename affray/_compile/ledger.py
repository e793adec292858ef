"""A kind's Counters: for its own `counters`, and for whatever it has whose use is limited."""

from affray._compile.rows import Row, Rows
from affray._spec.uses import Limited

_PREFIXES = {"weapons": "weapon:", "passives": "passive:", "counters": "counter:", "shares": "shared:"}


def counter_key(name: str) -> str:
    """Of the Counter for one of a creature's `counters`."""
    return _PREFIXES["counters"] + name


class Ledger:
    """They are numbered as they are asked for. Each is known by a section and a name."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.counters: dict[tuple[str, str], int] = {}
        self.first_limit = len(rows.tables["limits"])
        self._limits: dict[tuple[str, str], int] = {}

    def counter(self, section: str, name: str) -> int:
        return self.counters.setdefault((section, name), len(self.counters))

    def limit(self, section: str, name: str, entry: Limited, uses: int | None = None, *, tested: bool = True) -> int:
        """The row for an entry, or 0 if nothing limits it. Without `tested`, its `when` is left to the caller."""
        when = entry.when if tested else None
        if (section, name) not in self._limits and (entry._is_rationed or when or uses):
            row: Row = {
                "when": self.rows.test(when),
                "counter": self.counter("shares", entry.shares) if entry.shares else self.counter(section, name),
                "uses": uses or 0,
                "per_turn": entry.per_turn or 0,
                "recharge": entry.recharge or 0,
                "spend_count": len(entry.spends),
                "spends": [
                    {"name": self.rows.counter(each), "amount": amount} for each, amount in entry.spends.items()
                ],
            }
            self._limits[section, name] = self.rows.add("limits", row)
        return self._limits.get((section, name), 0)

    @property
    def keys(self) -> tuple[str, ...]:
        """By which saves and exports know the Counters."""
        return tuple(_PREFIXES.get(section, "") + name for section, name in self.counters)
