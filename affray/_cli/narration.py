"""A battle's events as a log."""

from affray import events
from affray._cli.terminal import printable, say

_OWN_LINES = (
    *(events.Acted, events.Moved, events.Placed, events.Refused),
    *(events.FlatChecked, events.ConditionEnded, events.Spawned, events.TerrainChanged),
    events.RechargeRolled,
)


def narrate(event: events.Event, sentence: str) -> None:
    """Print a round as a heading, an action on a line, and what came of it beneath. The ending is the caller's."""
    if isinstance(event, events.RoundBegan):
        say(f"\n{sentence.removesuffix('.')}")
    elif sentence and not isinstance(event, events.BattleEnded):
        bleeds = isinstance(event, events.Damaged) and event.source is None
        say(" " * (2 if bleeds or isinstance(event, _OWN_LINES) else 4) + printable(sentence))
