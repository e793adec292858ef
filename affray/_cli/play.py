"""Watch a battle in a window, or fight it yourself. With no scenario, choose from a menu.

SCENARIO may also be a save or a replay. With --record it writes a picture, and needs no display.
"""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

import affray
from affray._battle import container
from affray._cli.arguments import add_scenario, load_scenario, whole
from affray._cli.policies import load_ai, load_name, split_ai
from affray._cli.terminal import printable, say
from affray._extras import require
from affray._seeds import MAX_SEED
from affray.fastcore.errors import AffrayError

EXAMPLES = (
    "affray play",
    "affray play dragon --team heroes",
    "affray play ford --team militia --ai raiders=search",
    "affray play ford --setup my_rules.py:setup",
    "affray play ford --seed 1 --battle 4711",
    "affray play fight.replay",
    "affray play doorway --seed 1 --record doorway.gif",
)

Setup = Callable[["affray.Battle"], None]

_LEAST_SIZE, _LARGEST_SIDE = (640, 480), 8192
_RECORDED_SIZE = (1100, 640)


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser, optional=True)
    parser.add_argument("--seed", type=whole(0, MAX_SEED), metavar="S", help="default: one is drawn and printed")
    parser.add_argument("--battle", type=whole(0, MAX_SEED), metavar="K", help="battle K of that seed, counted from 0")
    parser.add_argument("--team", action="append", default=[], metavar="T", help="play this team yourself; repeatable")
    parser.add_argument(
        "--ai",
        action="append",
        default=[],
        metavar="TEAM=AI",
        help="a stock AI, or a bot as FILE.py:FUNCTION; repeatable",
    )
    parser.add_argument(
        "--setup", metavar="FILE.py:FUNCTION", help="call this with each battle, to add your rules and Processors"
    )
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
        _refuse(arguments, "needs a scenario", "record", "battle", "team", "ai", "overrides")
    setup = None if arguments.setup is None else _load_setup(arguments.setup)
    if arguments.record:
        _record(arguments, setup)
        return
    from affray.demo.screens.window import Window

    source = None if arguments.scenario is None else _open(arguments, setup)
    window = Window(arguments.size, arguments.seed, arguments.speed, setup)
    if source is not None:
        window.open(source).playback.skip_to(arguments.round)
    window.run()


def _load_setup(text: str) -> Setup:
    function = load_name(text, "setup")
    if not callable(function):
        raise AffrayError(f"{text} is of type {type(function).__name__}; it must be a function that takes the battle")

    def setup(battle: affray.Battle) -> None:
        try:
            function(battle)
        except Exception as error:
            raise AffrayError(f"{text} raised {type(error).__name__}: {error}") from error

    return setup


def _record(arguments: Namespace, setup: Setup | None) -> None:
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
    screen = BattleScreen(_open(arguments, setup), arguments.size or _RECORDED_SIZE, controls=False)
    screen.speed, screen.playback.real_time = arguments.speed, False
    screen.playback.skip_to(arguments.round)
    picture = encode(screen, arguments.seconds)
    with container.naming(path):
        container.write(path, [picture])
    say(printable(f"Wrote {path}"))


def _open(arguments: Namespace, setup: Setup | None) -> "affray.Battle | affray.Replay":
    sort = _sort_of(arguments.scenario)
    if sort != "scenario":
        _refuse(arguments, f"cannot change a {sort}", "seed", "battle", "overrides")
    if sort == "replay":
        _refuse(arguments, "cannot take part in a replay", "team", "ai", "setup")
        return affray.Replay.load(arguments.scenario)
    if sort == "save":
        battle = affray.Battle.load(arguments.scenario)
    elif arguments.battle is not None and arguments.seed is None:
        raise AffrayError("--battle needs the --seed of its batch")
    else:
        battle = affray.Battle(load_scenario(arguments), arguments.seed, battle=arguments.battle or 0)
    if setup:
        setup(battle)
    for team, equals, ai in map(split_ai, arguments.ai):
        if not equals:
            raise AffrayError(f"--ai takes TEAM=AI, such as red=search, not {team + ai!r}")
        if not isinstance(player := load_ai(ai), str | affray.Bot):
            raise AffrayError(f"{ai} is a policy, and the window takes a stock AI or a bot")
        battle.set_ai(team.strip(), player)
    humans = [team.name for team in battle.teams if team.ai == "human"]
    for name in humans:
        battle.set_ai(name, "tactical")
    while arguments.round > max(1, battle.round) and not battle.is_over:
        battle.tick()
    for name in () if arguments.record else (*humans, *arguments.team):
        battle.set_ai(name, "human")
        battle.ask_reactions = True
    say(f"Seed {battle.seed}" + f", battle {battle.number}" * (battle.number > 0))
    return battle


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
