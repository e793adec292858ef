"""How affray 0.1.0 and later builds wrote out a scenario: by that their results files are known."""

from typing import Any

SIGNATURE = "bd4b12f9c02e652f"  # Its checkpoints hold none.

STOCK = 3
"""The edition of the stock entries. A checkpoint that names none has the first, or if it has a signature the second."""


def with_stock(edition: int, resolved: dict[str, Any]) -> dict[str, Any]:
    """Take out what the stock entries have gained since, from them and from the entries that extend them."""
    if edition < 3:
        resolved = without(resolved, "opens", "cover")
    if edition < 2:
        weapons = {name: _weapon(entry) for name, entry in resolved["weapons"].items()}
        resolved = without(resolved, "blocks") | {"weapons": weapons}
    return resolved


def without(resolved: dict[str, Any], *keys: str) -> dict[str, Any]:
    """Less some keys of its creatures."""
    if "creatures" not in resolved:
        return resolved
    creatures = {
        name: {key: value for key, value in entry.items() if key not in keys}
        for name, entry in resolved["creatures"].items()
    }
    return resolved | {"creatures": creatures}


def _weapon(entry: dict[str, Any]) -> dict[str, Any]:
    if "paired" in entry.get("traits", ()):
        entry = entry | {"traits": [trait for trait in entry["traits"] if trait != "paired"]}
    return entry | {"limb": "other"} if entry.get("limb") == "wing" else entry
