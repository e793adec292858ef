"""Body plans."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from affray._spec import limits
from affray._spec.deferral import Field
from affray._spec.model import EMPTY, about
from affray._spec.names import fold, quote
from affray._spec.problems import Problem, refusal
from affray._spec.values import WORD, Entry, Flag, Keyed, Many, NameOrNone, Reach, Reader, choice, number, whole

PartZone = Literal["head", "torso", "arm", "leg", "wing", "tail"]
ZoneName = Literal["head", "torso", "arm", "leg", "lower_leg", "foot", "wing", "tail"]
Wields = Literal["main", "off", "none"]

Zone = Annotated[ZoneName, choice(ZoneName, arms="arm", legs="leg", lower_legs="lower_leg", feet="foot", wings="wing")]
Faces = Annotated[Sequence[Annotated[int, whole(1, 10)]], Many(10)]


def _read_share(value: Any) -> float:
    share = number(value, ("%",))
    if share is None or not 0.1 <= share <= 100 or abs(share * 10 - round(share * 10)) > 1e-6:
        raise refusal(f"must be a percentage from 0.1 to 100 with at most one decimal, not {quote(value)}")
    return round(share * 10) / 10


class Part(Entry):
    """A part of a body, with its own pool of hit points."""

    share: Annotated[float, Reader(_read_share, {"type": ["number", "string"], "minimum": 0.1, "maximum": 100})] = (
        Field(description="Its percentage of the hit points, with at most one decimal.")
    )
    zone: Annotated[PartZone, choice(PartZone)] = about("torso", "Where it is, for the size table.")
    wound: NameOrNone = about(None, "The condition that lasts while it is disabled.")
    wound_is_local: Flag = about(False, "Only attacks made with this limb suffer the wound.")
    wields: Annotated[Wields, choice(Wields)] = about("none", "The hand that it is: main, off or none.")
    reach: Reach | None = about(None, "Its own reach in feet. Left out: the creature's.")
    numbers: Faces = about((3, 6, 9), "The d10 faces on which the aiming square finds it.")
    raised_numbers: Faces = about((), "The faces while arms are raised. Left out: 2, 6, 10 for an arm, else numbers.")
    details: Annotated[Mapping[str, Zone], Keyed(WORD, limits.DETAILS)] = about(
        EMPTY, "Finer targets that draw on its pool, such as a hand, each with its zone."
    )

    def _implied(self) -> dict[str, Any]:
        return {"raised_numbers": self.raised_numbers or ((2, 6, 10) if self.zone == "arm" else self.numbers)}

    def _faults(self) -> Iterator[Problem]:
        if not self.numbers:
            yield Problem(("numbers",), "needs at least one face of the d10")


class Body(Entry):
    """A body plan: the parts that share a creature's hit points."""

    parts: Annotated[Mapping[str, Part], Keyed(WORD, limits.PARTS)] = Field(
        description="The parts by name. Their shares total 100."
    )
    all_legs: NameOrNone = about(None, "The condition that lasts while every leg is disabled.")

    def _faults(self) -> Iterator[Problem]:
        tenths = sum(round(part.share * 10) for part in self.parts.values())
        if tenths != 1000:
            yield Problem(("parts",), f"the shares total {tenths / 10:g}, and must total 100")
        taken = set(map(fold, self.parts))
        for name, part in self.parts.items():
            for detail in part.details:
                if fold(detail) in taken:
                    yield Problem(("parts", name, "details", detail), "another part or detail has this name")
                taken.add(fold(detail))
