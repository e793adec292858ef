"""What the commands that play many battles share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from affray._batch.arguments import MOST_BATTLES, MOST_WORKERS
from affray._batch.report.blocks import Paragraph
from affray._batch.report.commands import battles_to_watch
from affray._batch.report.page import check_destination, write_report
from affray._batch.report.text import Study, overview
from affray._batch.report.verdicts import verdict
from affray._batch.statistics.summary import Simulation
from affray._cli.arguments import add_json, add_seed, whole
from affray._cli.policies import add_ai, load_players, typed_ais
from affray._cli.progress import progress_bar
from affray._cli.terminal import complain, print_json, print_table, printable, say

RANGE = re.compile(r"\s*([+-]?[0-9]{1,12})\s*\.\.\s*([+-]?[0-9]{1,12})\s*(?::\s*([0-9]{1,12})\s*)?")


def fraction(text: str) -> float:
    """An argument type that reads 0.6 and 60%."""
    try:
        number = float(text.strip()[:-1]) / 100 if text.strip().endswith("%") else float(text)
        if 0 < number < 1:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number between 0 and 1, such as 0.05 or 5%, not {text!r}")


def add_batch(
    parser: ArgumentParser,
    battles: int | None,
    meaning: str,
    *,
    rows: bool = False,
    report: bool = True,
    ai: bool = True,
) -> None:
    """Add the options that `batch_options` and `present` read. `rows` is for --out."""
    parser.add_argument("-n", "--battles", type=whole(1, MOST_BATTLES), default=battles, metavar="N", help=meaning)
    add_seed(parser)
    parser.set_defaults(seed=None)  # A results file that is resumed has its own.
    if rows:
        parser.add_argument(
            "--out",
            metavar="PATH",
            help="write a row for each battle to NAME.csv, NAME.parquet or a folder; the same command resumes",
        )
    if report:
        parser.add_argument("--report", metavar="FILE", help="write an HTML page with plots, rules and stat blocks")
    if ai:
        add_ai(parser)
    parser.add_argument("--workers", type=whole(1, MOST_WORKERS), metavar="W", help="cores to use (default: all)")
    parser.add_argument("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    add_json(parser)


@contextmanager
def batch_options(arguments: Namespace, total: int | None) -> Iterator[dict[str, Any]]:
    """The keyword arguments that the batch functions share, with a progress bar up to `total` battles."""
    if getattr(arguments, "report", None) is not None:
        check_destination(arguments.report)
    options = {name: getattr(arguments, name) for name in ("seed", "workers", "cluster", "out") if name in arguments}
    if "ai" in arguments:
        options["ai"] = load_players(arguments)
    try:
        with progress_bar("battles", total) as progress:
            yield options | {"progress": progress}
    except KeyboardInterrupt:
        if options.get("out"):
            complain("The finished battles are kept, and the same command resumes.")
        raise


def present(arguments: Namespace, result: Study, *more: Paragraph) -> None:
    """Print the result, and write its report."""
    origin = result._origin
    result = replace(result, _origin=replace(origin, ais=typed_ais(arguments, origin.ais)))
    try:
        if arguments.json:
            print_json(result.to_dict())
            return
        print_paragraphs([*filter(None, [result.scenario.name]), verdict(result), *overview(result), *more])
        if isinstance(result, Simulation):
            say("\nBattles to watch:")
            print_table(battles_to_watch(result), "<")
    finally:  # A pipe that closes early must not cost the report.
        if arguments.report is not None:
            write_report(arguments.report, result)


def print_paragraphs(paragraphs: Sequence[Paragraph]) -> None:
    for index, paragraph in enumerate(paragraphs):
        if index and not (isinstance(paragraph, str) and isinstance(paragraphs[index - 1], str)):
            say()
        if isinstance(paragraph, str):
            say(printable(paragraph))
        else:
            print_table([paragraph.header, *paragraph.rows], paragraph.align)
