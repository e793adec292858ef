"""Start a scenario of your own, as a copy of a bundled one. An existing file is never overwritten."""

import json
import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

import affray
from affray._cli.arguments import add_json
from affray._cli.terminal import print_json, say
from affray._disk import create
from affray.fastcore.errors import AffrayError

EXAMPLES = ("affray new my_fight.toml", "affray new ambush.toml --from ford", "affray new doorway")
DEFAULT_SOURCE = "duel"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="the file to make; .toml is added unless it ends in .toml or .json"
    )
    parser.add_argument(
        "--from",
        dest="source",
        metavar="NAME",
        help=f"the bundled scenario to copy (default: the one that FILE is named after, or {DEFAULT_SOURCE})",
    )
    add_json(parser)


def execute(arguments: Namespace) -> None:
    from affray._scenario.files import bundled
    from affray._spec.names import find, quote, suggest

    path = _destination(arguments.file)
    known = bundled()
    wanted = arguments.source if arguments.source is not None else find(path.stem, known) or DEFAULT_SOURCE
    source = find(wanted, known)
    if source is None:
        raise AffrayError(f"there is no bundled scenario {quote(wanted)}{suggest(wanted, known)}")
    if path.suffix.lower() == ".json":
        create(path, json.dumps(affray.load(known[source]).to_dict(), indent=2) + "\n")
    else:
        create(path, known[source].read_text(encoding="utf-8"))
    if arguments.json:
        print_json({"file": str(path), "from": source})
    else:
        say(f"Wrote {path}, a copy of {source}. Edit it, then try: affray run {shlex.quote(str(path))}")


def _destination(text: str) -> Path:
    if os.path.basename(text) in ("", ".", ".."):
        raise AffrayError(f"{text!r} is not the name of a file")
    return Path(text if text.lower().endswith((".toml", ".json")) else f"{text}.toml")
