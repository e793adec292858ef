"""Results as one HTML page that needs no other file and runs no script."""

import html
import os
from base64 import b64encode
from collections.abc import Iterator, Sequence
from importlib import import_module, resources
from pathlib import Path

from affray._batch.report.text import Paragraph, Reportable, details, overview
from affray._batch.statistics.summary import Simulation
from affray._batch.studies.balance import Balance
from affray._batch.studies.sweep import Sweep
from affray._batch.studies.weights import Weights
from affray._disk import replacing
from affray._spec.names import printable
from affray._version import __version__
from affray.fastcore.errors import AffrayError

_TITLES = {Simulation: "Who wins", Sweep: "Sweep", Weights: "What each stat is worth", Balance: "Balance"}
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def write_report(path: str | os.PathLike[str], *results: Reportable) -> None:
    """Write one self-contained HTML page, with plots, of results of `simulate`, `sweep`, `weights` and `balance`.

    Raises AffrayError if matplotlib is missing or the file cannot be written; an earlier file is then left as it was.
    """
    if not results or not all(type(result) in _TITLES for result in results):
        raise AffrayError("a report takes a path, and then results of simulate, sweep, weights or balance")
    destination = check_destination(path)
    page = "\n".join(_page(results))
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with replacing(destination) as stream:
            stream.write(page.encode())
    except OSError as error:
        raise AffrayError(f"cannot write {destination}: {error.strerror or error}") from error


def check_destination(path: object) -> Path:
    """Raise now the AffrayError that `write_report` would, so that no battles are played in vain."""
    import_module("affray._batch.report.plots")
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in (".html", ".htm"):
        raise AffrayError(f"a report's name ends in .html, and {path} does not")
    destination = Path(path).expanduser()
    folder = next(each for each in destination.absolute().parents if os.path.exists(each))
    if os.path.isdir(destination) or not folder.is_dir() or not os.access(folder, os.W_OK) or "\0" in str(path):
        raise AffrayError(f"cannot write {destination}: it is a folder, or is not in one that can be written to")
    return destination


def _page(results: Sequence[Reportable]) -> Iterator[str]:
    scenario = results[0].scenario
    title = _text(scenario.name or "A batch of battles")
    yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>"
    yield f"<style>\n{resources.files(__package__).joinpath('page.css').read_text('utf-8')}</style>"
    yield f"</head>\n<body>\n<header><h1>{title}</h1><p>{_text(' '.join(scenario.description.split()))}</p></header>"
    for result in results:
        other = f": {result.scenario.name}" if result.scenario.name != scenario.name else ""
        yield f"<section>\n<h2>{_text(_TITLES[type(result)] + other)}</h2>"
        yield from _section(result)
        yield "</section>"
    yield f"<footer>Made by affray {__version__}. A margin is the share of a side's hit points that is left, less that"
    yield "of its enemies'. Damage and uses are for one creature in one battle.</footer>\n</body>\n</html>\n"


def _section(result: Reportable) -> Iterator[str]:
    from affray._batch.report.plots import plots_of

    # As an image, an SVG keeps its ids and styles to itself.
    figures = [
        f'<figure><figcaption>{_text(caption)}</figcaption><img alt="{_text(caption)}" '
        f'src="data:image/svg+xml;base64,{b64encode(svg).decode()}"></figure>'
        for caption, svg in plots_of(result)
    ]
    opening, *rest = map(_paragraph, overview(result))
    early = 1 if isinstance(result, Simulation) else len(figures)
    yield from (opening, *figures[:early], *rest, *figures[early:])
    if isinstance(result, Simulation):
        yield "<details><summary>Weapons, techniques and hits by body part</summary>"
        yield from map(_paragraph, details(result))
        yield "</details>"


def _paragraph(paragraph: Paragraph) -> str:
    if isinstance(paragraph, str):
        return f"<p>{_text(paragraph)}</p>"
    sides = paragraph.align.ljust(len(paragraph.header), paragraph.align[-1])
    classes = [' class="number"' if side == ">" else "" for side in sides]

    def row(tag: str, cells: Sequence[str]) -> str:
        marked = (f"<{tag}{kind}>{_text(cell)}</{tag}>" for kind, cell in zip(classes, cells, strict=True))
        return f"<tr>{''.join(marked)}</tr>\n"

    body = "".join(row("td", cells) for cells in paragraph.rows)
    return f'<div class="table"><table>\n{row("th", paragraph.header)}{body}</table></div>'


def _text(text: str) -> str:
    return html.escape(printable(text))
