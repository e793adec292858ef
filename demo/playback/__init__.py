"""A battle at the pace of the screen: animated blow by blow, or as an army."""

from affray import Battle, Replay
from affray.demo.playback.animated import ReplayPlayback, SkirmishPlayback
from affray.demo.playback.army import ArmyPlayback
from affray.demo.playback.base import Playback

LARGEST_SKIRMISH = 150
"""With more creatures than this, nobody could follow each blow."""


def is_army(battle: Battle) -> bool:
    return len(battle.columns().x) > LARGEST_SKIRMISH


def playback_for(source: Battle | Replay) -> Playback:
    if isinstance(source, Replay):
        return ReplayPlayback(source)
    return ArmyPlayback(source) if is_army(source) else SkirmishPlayback(source)
