"""Convert your copy of the SRD's monsters (5e-bits' JSON), or a spreadsheet, to a file that scenarios can include.

Whatever matters in a fight and was left out or approximated is listed. An existing file is never overwritten.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from affray._cli.arguments import add_json
from affray._cli.terminal import print_json, printable, say, warn
from affray._disk import create
from affray.fastcore.errors import AffrayError

EXAMPLES = ("affray import 5e-SRD-Monsters.json --out bestiary.toml", "affray import party.csv --out party.toml")
_MOST_LISTED = 10


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="monsters in JSON, or a sheet saved as CSV")
    parser.add_argument(
        "--out", required=True, metavar="FILE", help="the file to make; .toml is added if it lacks that"
    )
    add_json(parser)


def execute(arguments: Namespace) -> None:
    from affray._formats.foreign import quote_path
    from affray._imports import convert

    out = _destination(arguments.out)
    converted = convert(Path(arguments.file).expanduser())
    create(out, converted.text)
    if arguments.json:
        creatures = {name: {"dropped": dropped} for name, dropped in converted.dropped.items()}
        print_json({"file": str(out), "creatures": creatures, "warnings": converted.warnings})
        return
    for warning in converted.warnings:
        warn(printable(warning))
    lacking = {name: dropped for name, dropped in converted.dropped.items() if dropped}
    count = len(converted.dropped)
    say(
        printable(
            f"Wrote {out}: {count:,} creature{'s' * (count != 1)}, {count - len(lacking):,} with nothing dropped."
        )
    )
    for name, dropped in [*lacking.items()][:_MOST_LISTED]:
        titles = (each.partition(": ")[0].replace(", in part", " (in part)") for each in dropped)
        say(printable(f"  {name} drops {', '.join(titles)}"))
    if len(lacking) > _MOST_LISTED:
        say(f"  and {len(lacking) - _MOST_LISTED:,} more; the file says what, above each creature")
    say(f"Use it in a scenario, with include = {quote_path(out)}")


def _destination(text: str) -> Path:
    if text.replace("\\", "/").rpartition("/")[2] in ("", ".", "..") or "\0" in text:
        raise AffrayError(f"{text!r} is not the name of a file")
    if text.lower().endswith((".json", ".csv")):
        raise AffrayError(f"{printable(text)} would hold TOML; give --out a name that ends in .toml")
    return Path(text if text.lower().endswith(".toml") else f"{text}.toml").expanduser()
