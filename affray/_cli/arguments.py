"""The arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from typing import TYPE_CHECKING

import affray
from affray._cli.terminal import warn
from affray._seeds import MAX_SEED, resolve_seed

if TYPE_CHECKING:
    from affray import Scenario


def whole(lowest: int, highest: int = 2**63 - 1) -> Callable[[str], int]:
    """An argument type for whole numbers in a range. It reads 100000, 100_000, 100,000 and 1e5."""

    def read(text: str) -> int:
        groups = text.split(",")
        try:
            number = Decimal("".join(groups) if all(len(group) == 3 for group in groups[1:]) else text)
            if lowest <= number <= highest and number == int(number):
                return int(number)
        except InvalidOperation:
            pass
        raise ArgumentTypeError(f"expected a whole number from {lowest:,} to {highest:,}, not {text!r}")

    return read


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object, and nothing else")


def add_seed(parser: ArgumentParser) -> None:
    """Add `seed`, which is never None: the command must print it, so that a drawn one can be used again."""
    parser.add_argument(
        "--seed",
        type=whole(0, MAX_SEED),
        default=resolve_seed(None),
        metavar="S",
        help="the same seed gives the same result (default: one is drawn and printed)",
    )


def add_scenario(parser: ArgumentParser, *, optional: bool = False) -> None:
    """Add `scenario` and `overrides`, for `load_scenario`."""
    parser.add_argument(
        "scenario",
        metavar="SCENARIO",
        nargs="?" if optional else None,
        help="a TOML or JSON file, or the name of a bundled scenario",
    )
    add_overrides(parser)


def add_overrides(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="overrides",
        metavar="PATH=VALUE",
        help="change one value of the scenario, such as creatures.pikeman.hp=25; repeatable",
    )


def load_scenario(arguments: Namespace, source: str | None = None) -> "Scenario":
    """Load it, or `source` in its place, and print its warnings on standard error."""
    scenario = affray.load(arguments.scenario if source is None else source, overrides=arguments.overrides)
    for warning in scenario.warnings:
        warn(warning)
    return scenario
