"""The names of the stock AIs, and the numbers by which the kernels know them."""

from typing import Any

from affray._spec.names import find, quote, suggest
from affray._spec.problems import refusal
from affray._spec.values import Reader, number
from affray.fastcore.core import AI_BITS, MOST_PLAYOUTS, Ai

STOCK_AIS = ("tactical", "brute", "random", "search")
PLAYOUTS = 96
"""Of `search`, for each turn."""

_NAMES = (*STOCK_AIS, "human")


def read_ai(value: Any) -> str:
    """The proper spelling of a stock AI's name, or of "human". Raises ScenarioError."""
    if not isinstance(value, str):
        raise refusal(f"an AI is one of {', '.join(_NAMES)}, not {quote(value)}")
    given, colon, rest = value.partition(":")
    name = find(given, _NAMES)
    if name is None:
        raise refusal(f"there is no AI {quote(value)}{suggest(given, _NAMES) or '; choose from ' + ', '.join(_NAMES)}")
    if not colon:
        return name
    playouts = number(rest)
    if name != "search":
        raise refusal(f'only search takes a number, as in "search:64", and not {quote(value)}')
    if not (isinstance(playouts, int) and 1 <= playouts <= MOST_PLAYOUTS):
        raise refusal(f"search takes from 1 to {MOST_PLAYOUTS:,} playouts, not {quote(rest.strip())}")
    return ai_name(playouts << AI_BITS)


def ai_number(name: str) -> int:
    """Of a proper name."""
    stem, _, playouts = name.partition(":")
    return int(playouts or PLAYOUTS) << AI_BITS if stem == "search" else int(Ai[name.upper()])


def ai_name(number: int) -> str:
    playouts = number >> AI_BITS
    return "search" if playouts == PLAYOUTS else f"search:{playouts}" if playouts else Ai(number).name.lower()


AI_NAME = Reader(read_ai, {"anyOf": [{"enum": list(_NAMES)}, {"type": "string", "pattern": "^search:[0-9]+$"}]})
