"""The command line.

Each command is the module of its name, imported only when it is called. Its docstring is its description, and it has
`EXAMPLES` (command lines), `configure(parser)` and `execute(arguments)`, which may return an exit status.
"""

import argparse
import gc
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NoReturn

from affray._cli.terminal import complain, prepare_streams, warn
from affray._version import __version__
from affray.fastcore.errors import AffrayError

COMMANDS = {
    "run": "fight one battle, and tell it blow by blow",
    "play": "watch a battle in a window, fight it yourself, or record a picture",
    "check": "find a scenario's problems, and show each creature's derived numbers",
    "odds": "show the exact odds of one attack",
    "simulate": "play many battles, and print win rates",
    "sweep": "win rates over a range of one or two values",
    "weights": "rank what +1 in each stat is worth",
    "balance": "find the value that gives a wanted win rate",
    "replay": "tell a recorded battle blow by blow",
    "compare": "find out which of two AIs is better, with sides swapped",
    "tournament": "rate several AIs by Elo, in paired games",
    "roll": "roll dice, or show their exact odds",
    "scenarios": "list the bundled scenarios",
    "new": "start a scenario of your own from a bundled one",
    "import": "convert the SRD's monsters, or a spreadsheet, to a scenario file",
    "schema": "print the JSON Schema of scenario files",
}
EXAMPLES = ("affray run duel", "affray simulate duel -n 100000", "affray roll 4d6kh3 -n 6", "affray COMMAND --help")

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def program() -> int:
    """`main`, for a process that does nothing else.

    Nearly all its objects come from imports and last to the end. Sparing them the collector, on the way and at exit,
    takes a fifth off a short command.
    """
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()
    return status


def main(words: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit status."""
    prepare_streams()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            status = _dispatch(list(sys.argv[1:] if words is None else words))
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain("affray: interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        _discard_stuck_output()
        return PIPE_CLOSED
    except (AffrayError, OSError, MemoryError) as error:
        _discard_stuck_output()
        complain(f"affray: error: {_describe(error)}")
        return BAD_INPUT
    return status


class _Parser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str | None, examples: Iterable[str], preface: str = "") -> None:
        super().__init__(
            prog=name,
            description=description,
            epilog=preface + "examples:" + "".join(f"\n  {example}" for example in examples),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # Or a new option could break a script that relied on a prefix.
        )

    def error(self, message: str) -> NoReturn:
        raise AffrayError(f"{message}\nSee '{self.prog} --help'.")


def _dispatch(words: list[str]) -> int:
    try:
        if not words or words[0] not in COMMANDS:
            return _introduce(words)
        command = import_module(f"affray._cli.{words[0]}")
        parser = _Parser(f"affray {words[0]}", command.__doc__, command.EXAMPLES)
        command.configure(parser)
        parse = parser.parse_args if "--" in words else parser.parse_intermixed_args  # The latter loses a "--".
        arguments = parse(words[1:])
    except SystemExit:  # How argparse ends --help and --version.
        return 0
    return int(command.execute(arguments) or 0)


def _introduce(words: list[str]) -> int:
    """Answer a command line that does not start with a command."""
    listing = "".join(f"  {name:<12}{summary}\n" for name, summary in COMMANDS.items())
    parser = _Parser("affray", "A fast tactical combat engine.", EXAMPLES, f"commands:\n{listing}\n")
    parser.usage = "affray COMMAND [options]"
    parser.add_argument("--version", action="version", version=f"affray {__version__}")
    if words[:1] == ["help"]:
        return _dispatch([*words[1:2], "--help"])
    if words and not words[0].startswith("-"):
        from difflib import get_close_matches

        hints = "".join(f"; did you mean {name!r}?" for name in get_close_matches(words[0].lower(), COMMANDS, 1))
        parser.error(f"there is no command {words[0]!r}{hints}")
    if parser.parse_known_args(words)[1]:
        parser.error(f"the command comes first, before {words[0]!r}")
    parser.print_help()
    return 0


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return "\n".join([str(error), *getattr(error, "__notes__", ())])


def _discard_stuck_output() -> None:
    """Python flushes standard output again as it exits, and would report the same failure with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
