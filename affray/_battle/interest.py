"""Which of the kernels' records a battle's listeners need."""

from functools import lru_cache
from typing import NamedTuple

from affray import events
from affray.fastcore.core import EventType, HostEvent

_SOURCES: dict[type[events.Event], tuple[int, ...]] = {
    events.Acted: (EventType.ACTED,),
    events.Aimed: (EventType.AIMED,),
    events.AreaCovered: (EventType.COVERED,),
    events.AttackRolled: (EventType.ROLLED,),
    events.BattleEnded: (EventType.ENDED,),
    events.BurstLanded: (EventType.BURST,),
    events.Changed: (EventType.CHANGED,),
    events.ConditionEnded: (EventType.RECOVERED,),
    events.ConditionGained: (EventType.AFFLICTED,),
    events.Damaged: (EventType.DAMAGED,),
    events.DeathSaveRolled: (EventType.DEATH_SAVED,),
    events.Disarmed: (EventType.DISARMED,),
    events.DoorClosed: (EventType.DOOR_MOVED,),
    events.DoorOpened: (EventType.DOOR_MOVED,),
    events.EscapeRolled: (EventType.STRUGGLED,),
    events.Fell: (EventType.FELL,),
    events.FlatChecked: (EventType.CHECKED,),
    events.HazardEnded: (EventType.HAZARD_ENDED,),
    events.HazardLaid: (EventType.HAZARD_LAID,),
    events.HazardMet: (EventType.HAZARD_MET,),
    events.Healed: (EventType.HEALED,),
    events.HitAverted: (EventType.RESCUED,),
    events.Lost: (EventType.LOST,),
    events.Mended: (EventType.MENDED,),
    events.Moved: (EventType.STEPPED,),
    events.Placed: (EventType.PLACED, HostEvent.RELOCATED),
    events.RechargeRolled: (EventType.RECHARGED,),
    events.Refused: (EventType.REFUSED,),
    events.Rewound: (),
    events.RoundBegan: (EventType.ROUND_BEGAN,),
    events.SaveRescued: (EventType.RESCUED,),
    events.SaveRolled: (EventType.SAVED,),
    events.Scattered: (EventType.SCATTERED,),
    events.Sighted: (EventType.SIGHTED,),
    events.Spawned: (EventType.SUMMONED,),
    events.TerrainChanged: (EventType.HAZARD_LAID, EventType.HAZARD_ENDED),
    events.Triggered: (EventType.TRIGGERED,),
    events.TurnBegan: (EventType.TURN_BEGAN,),
    events.TurnEnded: (EventType.TURN_ENDED,),
    events.Updated: (*EventType, *HostEvent),
    events.Woke: (EventType.WOKE,),
    events.Wounded: (EventType.WOUNDED,),
}
"""The records from which each type of event can come."""


class Interest(NamedTuple):
    awaited: int  # Types of record, as bits. A tick that logs none of them is not decoded.
    logged: int  # Those, and what is needed to tell a side of them.
    wants_figures: bool  # In `Updated` events, which are the dearest to build.
    is_sided: bool


@lru_cache(maxsize=256)
def interest_in(types: frozenset[type[events.Event]], is_sided: bool) -> Interest:
    """Of those who listen for these types. If it `is_sided`, some hear only what their side knows."""
    wanted = tuple(types)
    sources = {source for event, each in _SOURCES.items() if issubclass(event, wanted) for source in each}
    context = {EventType.SIGHTED, EventType.LOST} if is_sided else set()
    return Interest(_bits(sources), _bits(sources | context), issubclass(events.Updated, wanted), is_sided)


def _bits(numbers: set[int]) -> int:
    return sum(1 << number for number in numbers)
