"""Tell a recorded battle blow by blow.

A replay comes from `affray run --record FILE`, or from Battle.replay() in Python. `affray play FILE` animates it.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from affray._battle.replays import Replay
from affray._cli.arguments import add_json
from affray._cli.narration import narrate
from affray._cli.terminal import print_json, printable, say

EXAMPLES = ("affray run duel --record duel.replay", "affray replay duel.replay", "affray replay duel.replay --json")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a replay")
    add_json(parser)


def execute(arguments: Namespace) -> None:
    replay = Replay.load(arguments.file)
    if arguments.json:
        told = [{"type": type(event).__name__} | asdict(event) for event in replay.events]
        start = asdict(replay.start) | {"hazards": list(replay.start.hazards.items())}  # JSON has no cells for keys.
        print_json({"seed": replay.seed, "battle": replay.number, "start": start, "events": told})
        return
    number = f", battle {replay.number}" if replay.number else ""
    say(printable(f"{replay.start.name or arguments.file} (seed {replay.seed}{number})"))
    scene = replay.start
    for event, scene in replay.play():
        narrate(event, scene.describe(event))
    say("\n" + printable(scene.describe(scene.ending) if scene.ending else "The recording stops before the end."))
