"""Measure affray's speed beside its peers. All the groups take about three minutes; leave the machine idle."""

import argparse
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from affray import AffrayError
from benchmarks import armies, battlefield, bundled, calls, dice, headlines, hosts, skirmishes, start, tables
from benchmarks.measuring import Bench, Figure
from benchmarks.results import Results, replace_text, this_machine

# A group's docstring is printed with its figures, and says what each side computes.
GROUPS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "bundled": bundled.measure,
    "search": bundled.measure_search,
    "subscriber": bundled.measure_subscriber,
    "start": start.measure,
    "dice": dice.measure,
    "skirmish": skirmishes.measure,
    "passives": skirmishes.measure_passives,
    "battlefield": battlefield.measure,
    "workers": skirmishes.measure_workers,
    "crowd": armies.measure_crowd,
    "march": armies.measure_march,
    "memory": armies.measure_memory,
    "calls": calls.measure,
    "frames": hosts.measure_frames,
    "environment": hosts.measure_environment,
}
README = Path(__file__).resolve().parent.parent / "README.md"
MANUAL = README.parent / "docs" / "performance.md"


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"by default all: {', '.join(GROUPS)}")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, only to see that it works")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write every sample to this file")
    parser.add_argument("--compare", type=Path, metavar="EARLIER", help="set each figure beside that in a --json file")
    parser.add_argument("--markdown", action="store_true", help="print the tables as the manual has them")
    parser.add_argument("--update-docs", action="store_true", help="rewrite the figures in the manual and the README")
    options = parser.parse_args(words)
    try:
        _check(options)
        earlier = Results.load(options.compare) if options.compare else None
        if earlier and earlier.quick != options.quick:
            raise AffrayError("a --quick run can be compared only with another, since its sizes differ")
        results = _run(list(dict.fromkeys(options.groups or GROUPS)), options, earlier)
        if options.update_docs:
            _update_docs(results)
    except (AffrayError, OSError) as error:
        print(f"benchmarks: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _check(options: argparse.Namespace) -> None:
    """Refuse now what would otherwise fail after minutes of measuring."""
    for name in options.groups:
        if name not in GROUPS:
            raise AffrayError(f"there is no group {name!r}; there are: {', '.join(GROUPS)}")
    if options.quick and options.update_docs:
        raise AffrayError("--quick figures mean nothing, so they do not go into the manual")
    if options.json and (options.json.is_dir() or not os.access(options.json.parent, os.W_OK)):
        raise AffrayError(f"cannot write {options.json}")


def _run(names: list[str], options: argparse.Namespace, earlier: Results | None) -> Results:
    results = Results(this_machine(), options.quick, {})
    print(tables.machine_line(results))
    if earlier and earlier.machine != results.machine:
        print(f"\nEarlier, {tables.machine_line(earlier)}")
    if options.quick:
        print("\nThis is a quick run: the sizes are not those described, and the figures mean nothing.")
    for name in names:
        print(f"\n## {name}\n", flush=True)
        results.groups[name] = list(GROUPS[name](Bench(options.quick)))
        rows = tables.rows(results.groups[name], earlier.groups.get(name, []) if earlier else None)
        print(_markdown(name, rows) if options.markdown else f"{_method(name)}\n\n{tables.as_text(rows)}", flush=True)
        if options.json:
            results.save(options.json)  # After each group, so that an interrupted run keeps what it has.
    return results


def _update_docs(results: Results) -> None:
    sections = {name: _markdown(name, tables.rows(figures)) for name, figures in results.groups.items()}
    pages = {MANUAL: sections | {"machine": tables.machine_line(results)}}
    if results.groups.keys() >= set(headlines.GROUPS):
        pages[README] = {"speed": headlines.speed_section(results)}
    elif results.groups.keys() & headlines.GROUPS:
        print(f"\nThe README is left as it is, since its figures need all of: {', '.join(headlines.GROUPS)}.")
    for page, texts in pages.items():
        replace_text(page, tables.with_sections(page.read_text(encoding="utf-8"), texts))


def _method(name: str) -> str:
    return inspect.getdoc(GROUPS[name]) or ""


def _markdown(name: str, rows: tables.Rows) -> str:
    return f"{_method(name)}\n\n{tables.as_markdown(rows)}"


if __name__ == "__main__":
    sys.exit(main())
