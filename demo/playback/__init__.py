"""A battle at the pace of the screen: animated blow by blow, or as an army."""

from affray import Battle
from affray.demo.playback.animated import SkirmishPlayback
from affray.demo.playback.army import ArmyPlayback
from affray.demo.playback.base import Playback

LARGEST_SKIRMISH = 150
"""With more creatures than this, nobody could follow each blow."""


def playback_for(battle: Battle, *, real_time: bool = True) -> Playback:
    """The playback that suits a battle's size. Unless it is in `real_time`, its pace owes nothing to the machine's."""
    return SkirmishPlayback(battle) if len(battle.columns().x) <= LARGEST_SKIRMISH else ArmyPlayback(battle, real_time)
