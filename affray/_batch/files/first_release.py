"""How affray 0.1.0 wrote out a scenario, by which its results files are known."""

from typing import Any

SIGNATURE = "bd4b12f9c02e652f"  # Its checkpoints hold none.


def with_first_stock(resolved: dict[str, Any]) -> dict[str, Any]:
    """Take out what the stock entries have gained since, from them and from the entries that extend them."""
    creatures = {name: _without(entry, "blocks") for name, entry in resolved["creatures"].items()}
    weapons = {name: _weapon(entry) for name, entry in resolved["weapons"].items()}
    return resolved | {"creatures": creatures, "weapons": weapons}


def _without(entry: dict[str, Any], key: str) -> dict[str, Any]:
    return {each: value for each, value in entry.items() if each != key}


def _weapon(entry: dict[str, Any]) -> dict[str, Any]:
    if "paired" in entry.get("traits", ()):
        entry = entry | {"traits": [trait for trait in entry["traits"] if trait != "paired"]}
    return entry | {"limb": "other"} if entry.get("limb") == "wing" else entry
