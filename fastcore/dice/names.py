"""The names that a rule's formula can use, such as `self.hp` or `tagged(fire)`."""

import re

from affray.fastcore.dice.operators import MAX_TOTAL
from affray.fastcore.records import record

PARTIES = ("self", "other", "bearer")
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
OF_A_PARTY = (
    *("hp", "max_hp", *ABILITIES, "proficiency", "moved", "size"),
    *("has", "counter", "acting", "acted", "holding", "tied"),
)
NEAR_A_PARTY = ("allies_near", "enemies_near")
OF_THE_MOMENT = (
    "damage",
    "overkill",
    "tagged",
    "distance",
    "round",
    "melee",
    "ranged",
    "critical",
    "advantage",
    "margin",
    "cover",
    "flanking",
)
WITH_A_WORD = ("has", "counter", "tagged", "tied")
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
CONSTANTS = {"false": 0, "true": 1} | {size: index for index, size in enumerate(SIZES)}

BARE_WORD = re.compile(r"[\w-]+(?: +[\w-]+)*")
_FLAGS = ("has", "tagged", "melee", "ranged", "critical", "flanking", "acting", "acted", "tied")


@record
class Name:
    """A number that a battle supplies. `argument` is a word as it was typed, or a number of feet."""

    what: str
    party: str | None = None
    argument: str | int | None = None

    @property
    def bounds(self) -> tuple[int, int]:
        if self.what == "size":
            return 0, len(SIZES) - 1
        return (0, 1) if self.what in _FLAGS else (-MAX_TOTAL, MAX_TOTAL)

    def __str__(self) -> str:
        if isinstance(self.argument, int):
            return f"{self.what}({self.party}, {self.argument})"
        text = f"{self.party}.{self.what}" if self.party else self.what
        if self.argument is None:
            return text
        quote = "" if BARE_WORD.fullmatch(self.argument) else '"' if "'" in self.argument else "'"
        return f"{text}({quote}{self.argument}{quote})"
