"""A place in the text of a formula."""

import re
from string import ascii_lowercase, ascii_uppercase

from affray.fastcore.errors import AffrayError

# One character for one, so that a place in a message is a place in what was typed.
_LOOKALIKES = str.maketrans("−–—‐‑‒－＋％ｄＤ×＊÷／（）" + ascii_uppercase, "-------+%dd**//()" + ascii_lowercase)
_SPACES = re.compile(r"\s*")


class Cursor:
    """Reads `text`, which is what was `typed` in lower case and with plain signs."""

    def __init__(self, typed: str) -> None:
        self.typed, self.text, self.place = typed, typed.translate(_LOOKALIKES), 0

    @property
    def ahead(self) -> int:
        """The place after any spaces."""
        spaces = _SPACES.match(self.text, self.place)
        return spaces.end() if spaces else self.place

    def take(self, pattern: re.Pattern[str], *, spaced: bool = True) -> re.Match[str] | None:
        """Move past the pattern if it comes next: after any spaces, or else at once."""
        match = pattern.match(self.text, self.ahead if spaced else self.place)
        if match:
            self.place = match.end()
        return match

    def need(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        raise self.error(f"expected {what}")

    def error(self, what: str, place: int | None = None, advice: str = "") -> AffrayError:
        place = self.ahead if place is None else place
        where = f"at character {place + 1}" if place < len(self.text) else "at the end"
        return AffrayError(f"{what} {where}" + f"; {advice}" * bool(advice))
