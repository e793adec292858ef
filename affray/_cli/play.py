"""Watch a battle in a window, or fight it yourself. With no scenario, choose from a menu.

SCENARIO may also be a save or a replay. With --record it writes a picture, and needs no display.
"""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import affray
from affray._battle import container
from affray._cli.arguments import add_scenario, load_scenario, whole
from affray._cli.terminal import printable, say
from affray._extras import require
from affray._seeds import MAX_SEED
from affray.fastcore.errors import AffrayError

if TYPE_CHECKING:
    from affray.demo.playback.base import Playback

EXAMPLES = (
    "affray play",
    "affray play dragon --team heroes",
    "affray play ford --seed 1 --battle 4711",
    "affray play fight.replay",
    "affray play doorway --seed 1 --record doorway.gif",
)

_LEAST_SIZE, _LARGEST_SIDE = (640, 480), 8192
_RECORDED_SIZE = (1100, 640)


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser, optional=True)
    parser.add_argument("--seed", type=whole(0, MAX_SEED), metavar="S", help="default: one is drawn and printed")
    parser.add_argument("--battle", type=whole(0, MAX_SEED), metavar="K", help="battle K of that seed, counted from 0")
    parser.add_argument("--team", action="append", default=[], metavar="T", help="play this team yourself; repeatable")
    parser.add_argument("--round", type=whole(1), default=1, metavar="R", help="skip to the start of this round")
    parser.add_argument("--speed", type=_positive, default=1.0, metavar="X", help="of the animation (default: 1)")
    parser.add_argument("--size", type=_size, metavar="WxH", help="of the window or the picture, in pixels")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a .gif, or its last frame as a .png")
    parser.add_argument("--seconds", type=_positive, default=20.0, metavar="T", help="the most to record (default: 20)")


def _positive(text: str) -> float:
    try:
        if 0.01 <= float(text) <= 10_000:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number from 0.01 to 10,000, not {text!r}")


def _size(text: str) -> tuple[int, int]:
    width, height = map(int, found.groups()) if (found := re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)) else (0, 0)
    if width < _LEAST_SIZE[0] or height < _LEAST_SIZE[1] or max(width, height) > _LARGEST_SIDE:
        raise ArgumentTypeError(f"expected a size from 640x480 to {_LARGEST_SIDE}x{_LARGEST_SIDE}, not {text!r}")
    return width, height


def execute(arguments: Namespace) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    require("pygame", "demo", "affray play")
    if arguments.scenario is None:
        _refuse(arguments, "needs a scenario", "record", "battle", "team", "overrides")
    if arguments.record:
        _record(arguments)
        return
    from affray.demo.screens.window import Window

    playback = None if arguments.scenario is None else _open(arguments)
    window = Window(arguments.size, arguments.seed, arguments.speed)
    if playback:
        window.open(playback)
    window.run()


def _record(arguments: Namespace) -> None:
    from affray.demo.screens import recording
    from affray.demo.screens.battle import BattleScreen

    path: Path = arguments.record
    encode = {".png": recording.as_png, ".gif": recording.as_gif}.get(path.suffix.lower())
    if encode is None:
        raise AffrayError(f"--record writes a .png or a .gif, not {path.name!r}")
    if encode is recording.as_gif:
        require("PIL", "demo", "a GIF")
    if not path.parent.is_dir():
        raise AffrayError(f"there is no folder {str(path.parent)!r}")
    _refuse(arguments, "cannot go with --record, which nobody plays", "team")
    screen = BattleScreen(_open(arguments), speed=arguments.speed)
    picture = encode(screen, arguments.size or _RECORDED_SIZE, arguments.seconds)
    with container.naming(path):
        container.write(path, [picture])
    say(printable(f"Wrote {path}"))


def _open(arguments: Namespace) -> "Playback":
    from affray.demo.playback import playback_for
    from affray.demo.playback.animated import ReplayPlayback

    sort = _sort_of(arguments.scenario)
    if sort != "scenario":
        _refuse(arguments, f"cannot change a {sort}", "seed", "battle", "overrides")
    if sort == "replay":
        _refuse(arguments, "cannot take part in a replay", "team")
        playback = ReplayPlayback(affray.Replay.load(arguments.scenario))
        playback.skip_to(arguments.round)
        return playback
    if sort == "save":
        battle = affray.Battle.load(arguments.scenario)
    elif arguments.battle is not None and arguments.seed is None:
        raise AffrayError("--battle needs the --seed of its batch")
    else:
        battle = affray.Battle(load_scenario(arguments), arguments.seed, battle=arguments.battle or 0)
    humans = [team.name for team in battle.teams if team.ai == "human"]
    for name in humans:
        battle.set_ai(name, "tactical")
    while arguments.round > max(1, battle.round) and not battle.is_over:
        battle.tick()
    for name in () if arguments.record else (*humans, *arguments.team):
        battle.set_ai(name, "human")
        battle.ask_reactions = True
    say(f"Seed {battle.seed}" + f", battle {battle.number}" * (battle.number > 0))
    return playback_for(battle, real_time=not arguments.record)


def _sort_of(source: str) -> str:
    """By a file's first line, whatever its name."""
    if not os.path.isfile(source):
        return {".save": "save", ".replay": "replay"}.get(Path(source).suffix, "scenario")
    with open(source, "rb") as file:
        title = re.match(rb"affray (save|replay) \d", file.read(32))
    return title[1].decode() if title else "scenario"


def _refuse(arguments: Namespace, why: str, *names: str) -> None:
    for name in names:
        if getattr(arguments, name) not in (None, []):
            raise AffrayError(f"--{'set' if name == 'overrides' else name} {why}")
