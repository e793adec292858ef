"""How names are matched, spelled, quoted and suggested."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_LONGEST_QUOTE = 80
_MOST_LISTED = 12


def snake(name: str) -> str:
    """The standard spelling of a free name, such as a trait: "Cold Iron" is "cold_iron"."""
    text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _SEPARATORS.sub("_", text).strip("_") or text


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """What two spellings of one name share. Names match exactly when their folds are equal."""
    return snake(name).replace("_", "").replace("armour", "armor").replace("defence", "defense")


def find(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that `name` matches."""
    wanted = fold(name)
    return next((known for known in names if fold(known) == wanted), None)


def nearest(name: str, names: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The one of `names` that `name` may be a typo for."""
    import difflib  # Late, since only a mistake needs it.

    spellings = {fold(known): known for known in names}
    typed = fold(name[:_LONGEST_QUOTE])
    # difflib rates swapped letters in a short word too low.
    close = [known for known in spellings if sorted(known) == sorted(typed)]
    close = difflib.get_close_matches(typed, close or spellings, n=1, cutoff=0.5 if close else cutoff)
    return spellings[close[0]] if close else None


def suggest(name: str, names: Iterable[str]) -> str:
    """The end of a message about an unknown name: a guess, or the choices if they are few."""
    known = list(names)
    guess = nearest(name, known)
    if guess is None and len(start := fold(name)) >= 3:
        guess = next((each for each in known if fold(each).startswith(start)), None)
    if guess is not None:
        return f"; did you mean {quote(guess)}?"
    return f"; choose from {', '.join(map(printable, known))}" if 0 < len(known) <= _MOST_LISTED else ""


def printable(text: str) -> str:
    """The text with control characters written as escapes, so that a terminal shows and does not obey them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def quote(value: object) -> str:
    """A user's value as a message shows it."""
    if isinstance(value, str):
        return f'"{printable(value[:_LONGEST_QUOTE])}{"..." if len(value) > _LONGEST_QUOTE else ""}"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) >= 10**30:
        return "a number of over 30 digits"
    if isinstance(value, int | float) or value is None:
        return str(value)
    if isinstance(value, dict):
        return "a table"
    return f"a list of {len(value)}" if isinstance(value, list | tuple) else f"a {type(value).__name__}"
