"""Limits on the use of a weapon, a technique, an ability or a passive."""

from collections.abc import Mapping
from typing import Annotated

from affray._spec import limits
from affray._spec.formulas import Test
from affray._spec.model import EMPTY, about
from affray._spec.values import WORD, Entry, Keyed, Word, whole


class Limited(Entry):
    """An entry whose use can be limited."""

    when: Test | None = about(None, "A test that must hold.")
    per_turn: Annotated[int, whole(1, limits.POINTS)] | None = about(None, "Uses in any one creature's turn.")
    recharge: Annotated[int, whole(1, 6)] | None = about(
        None, "Once used, it returns on a d6 of this or more as its owner's turn starts."
    )
    spends: Annotated[Mapping[str, Annotated[int, whole(1, limits.DAMAGE)]], Keyed(WORD, limits.SPENDS)] = about(
        EMPTY, "What each use takes from its owner's counters."
    )
    shares: Word | None = about(None, "Its owner's entries with this same name here share uses, per_turn and recharge.")

    @property
    def _is_rationed(self) -> bool:
        return bool(self.per_turn or self.recharge or self.spends or self.shares)
