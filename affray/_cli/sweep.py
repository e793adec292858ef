"""Simulate a scenario over a range of values of one path, or over the grid of two.

A --set with several values is swept: LOW..HIGH, LOW..HIGH:STEP or A,B,C. One with a single value holds throughout.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from math import prod
from typing import Any

from affray._batch.studies.sweep import BATTLES, sweep
from affray._cli.arguments import add_scenario, load_scenario
from affray._cli.batches import RANGE, add_batch, batch_options, present
from affray._scenario.overrides import parse_value, split_assignment
from affray.fastcore.errors import AffrayError

EXAMPLES = (
    "affray sweep duel --set creatures.reaver.hp=40..100:10",
    "affray sweep duel --set creatures.reaver.strength=2..5 --set creatures.fencer.armor=padded,leather,hide",
)


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    add_batch(parser, BATTLES, f"how many to play at each point (default: {BATTLES:,})", rows=True)


def execute(arguments: Namespace) -> None:
    axes, fixed = {}, []
    for change in arguments.overrides:
        path, text = split_assignment(change)
        if (values := _values(text)) is None:
            fixed.append(change)
        elif path in axes:
            raise AffrayError(f"{path} is swept twice")
        else:
            axes[path] = values
    if not 1 <= len(axes) <= 2:
        raise AffrayError(
            f"a sweep takes one or two ranges, such as --set creatures.ogre.hp=40..80:10, and there are {len(axes)}"
        )
    arguments.overrides = fixed
    scenario = load_scenario(arguments)
    with batch_options(arguments, arguments.battles * prod(map(len, axes.values()))) as options:
        result = sweep(scenario, axes, arguments.battles, **options)
    present(arguments, result)


def _values(text: str) -> Sequence[Any] | None:
    """None for a single value."""
    if match := RANGE.fullmatch(text):
        start, end, step = int(match[1]), int(match[2]), int(match[3] or 1)
        if not step:
            raise AffrayError(f"the step of {text} must be at least 1")
        return range(start, end + 1, step) if start <= end else range(start, end - 1, -step)
    if isinstance(listed := parse_value(f"[{text}]"), list):
        return listed if len(listed) > 1 else None
    return [parse_value(each) for each in text.split(",")] if "," in text else None
