"""Results as tables, for a terminal and for the manual."""

import math
from collections.abc import Sequence

from affray import AffrayError
from benchmarks.measuring import RATIO, Figure
from benchmarks.results import Results

Rows = list[list[str]]


def number(value: float) -> str:
    """Three significant digits, with no exponent."""
    value = float(f"{value:.3g}")
    if value >= 1e6:
        return f"{number(value / 1e6)} M"
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}" if value else "0"


def rows(figures: Sequence[Figure], earlier: Sequence[Figure] | None = None) -> Rows:
    """A heading, and a row for each figure. With `earlier` ones, each is set beside its namesake."""
    table = [["work", "side", "median", "range", *(() if earlier is None else ("earlier", "change"))]]
    namesakes = {(each.work, each.side, each.unit): each for each in earlier or () if each.samples}
    for index, figure in enumerate(figures):
        row = ["" if index and figures[index - 1].work == figure.work else figure.work, figure.side]
        if figure.samples:
            low, high = number(min(figure.samples)), number(max(figure.samples))
            row += [amount(figure), f"{low} to {high}" if low != high else ""]
        else:
            row += ["skipped", figure.skipped]
        if earlier is not None:
            before = namesakes.get((figure.work, figure.side, figure.unit))
            row += [amount(before), _change(before, figure)] if before and figure.samples else ["", ""]
        table.append(row)
    return table


def amount(figure: Figure) -> str:
    return number(figure.median) + ("" if figure.unit == RATIO else " ") + figure.unit


def _change(before: Figure, now: Figure) -> str:
    overlap = min(before.samples) <= max(now.samples) and min(now.samples) <= max(before.samples)
    return f"{now.median / before.median - 1:+.0%}" + (" (ranges overlap)" if overlap else "")


def as_text(table: Rows) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def as_markdown(table: Rows) -> str:
    heading, *body = ("| " + " | ".join(row) + " |" for row in table)
    return "\n".join([heading, "|" + "---|" * len(table[0]), *body])


def machine_line(results: Results) -> str:
    """It may come from a file, so that nothing in it is left to act on a terminal."""
    line = "; ".join(f"{key}: {value}" for key, value in results.machine.items())
    return "".join(letter if letter.isprintable() else "?" for letter in line)


def with_sections(page: str, sections: dict[str, str]) -> str:
    """The page, with what stands between `<!-- NAME -->` and `<!-- /NAME -->` replaced. Raises AffrayError."""
    for name, text in sections.items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        before, _, rest = page.partition(opening)
        _, found, after = rest.partition(closing)
        if not found:
            raise AffrayError(f"the page lacks the markers {opening} and {closing}")
        page = f"{before}{opening}\n\n{text}\n\n{closing}{after}"
    return page
