"""AIs named on the command line: a stock one, or a bot or policy as FILE.py:FUNCTION or MODULE:FUNCTION."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from affray._battle.bot import Bot
from affray._policies.players import AI, checked_ai, is_bot_function
from affray._spec.ais import STOCK_AIS
from affray._spec.names import find, suggest
from affray.fastcore.errors import AffrayError

FORMS = f"{', '.join(STOCK_AIS)}, or a Python bot or policy as FILE.py:FUNCTION or MODULE:FUNCTION"

_SEARCH = re.compile(r"\s*search\s*:(?![a-z_])[^:]*", re.IGNORECASE)  # Or it is a function of the user's search.py.


def add_ai(parser: ArgumentParser) -> None:
    """Add `ai`, for `load_players`."""
    parser.add_argument(
        "--ai", action="append", default=[], metavar="TEAM=AI", help=f"who plays a team: {FORMS}; repeatable"
    )


def load_players(arguments: Namespace) -> dict[str, AI] | None:
    players = {}
    for text in arguments.ai:
        team, equals, name = split_ai(text)
        if not equals:
            raise AffrayError(f"--ai takes TEAM=AI, such as red=brute or red=mine.py:policy, not {text!r}")
        if team.strip() in players:
            raise AffrayError(f"team {team.strip()!r} is given two AIs")
        players[team.strip()] = load_ai(name)
    return players or None


def typed_ais(arguments: Namespace, ais: Mapping[str, str]) -> dict[str, str]:
    """The AIs of a batch, by their teams' proper names, with each function as it was typed."""
    typed = map(split_ai, arguments.ai)
    return {**ais, **{find(team.strip(), ais) or team: ai.strip() for team, _, ai in typed if not _is_stock(ai)}}


def load_ai(text: str) -> AI:
    """This runs the user's file. A function of two arguments is a bot's. Raises AffrayError."""
    source = text.strip().rpartition(":")[0]
    if not text.strip().endswith(".py") and (not source or _is_stock(text)):
        return checked_ai(text.strip())
    try:
        player = load_name(text, "policy")
    except AffrayError as error:
        cause = error.__cause__
        if isinstance(cause, ModuleNotFoundError) and cause.name == source and source.lower() == "search":
            return checked_ai(text.strip())
        raise
    if isinstance(player, Bot):
        return player
    if not callable(player) or isinstance(player, type):
        found = "a class" if isinstance(player, type) else f"of type {type(player).__name__}"
        forms = "a bot is called as bot(battle, creature), and a policy as policy(observations, masks, rng)"
        raise AffrayError(f"{text} is {found}; {forms}")
    return Bot(player) if is_bot_function(player) else player


def load_name(text: str, example: str) -> object:
    """Whatever FILE.py:NAME or MODULE:NAME stands for. This runs the user's file. Raises AffrayError."""
    source, _, name = text.strip().rpartition(":")
    if text.strip().endswith(".py") or not source:
        raise AffrayError(f"name the function too, as in {text.strip()}:{example}")
    try:
        module = _run_file(Path(source).expanduser().resolve()) if source.endswith(".py") else _import(source)
    except Exception as error:
        raise AffrayError(f"cannot load {source}: {type(error).__name__}: {error}") from error
    try:
        return attrgetter(name)(module)
    except AttributeError:
        raise AffrayError(f"{source} has no {name!r}{suggest(name, vars(module))}") from None


def _is_stock(text: str) -> bool:
    return ":" not in text or bool(_SEARCH.fullmatch(text))


def split_ai(text: str) -> tuple[str, str, str]:
    """TEAM=AI. A team's name may hold "=", and so may a policy's path; a stock AI's name does not."""
    if _is_stock(text.rpartition("=")[2]):
        return text.rpartition("=")
    team, equals, name = text[1:].partition("=")
    return text[0] + team, equals, name


def _import(name: str) -> ModuleType:
    _search(os.getcwd())
    return import_module(name)


@cache
def _run_file(path: Path) -> ModuleType:
    """It is a registered module only while it runs, so a cluster is sent its functions whole and needs no copy."""
    name = f"affray_policy_{path.stem}"
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    _search(str(path.parent))
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    finally:
        del sys.modules[name]
    return module


def _search(folder: str) -> None:
    if folder not in sys.path:
        sys.path.append(folder)
