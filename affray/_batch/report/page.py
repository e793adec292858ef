"""Results as one HTML page that needs no other file and runs no script."""

import html
import os
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module, resources
from itertools import groupby
from pathlib import Path

from affray._batch.report.blocks import Block, Code, Folded, Heading, Items, Line, Plot, StatBlock, Table, Verdict
from affray._batch.report.text import Study
from affray._batch.studies.tournament import Tournament
from affray._disk import replacing
from affray._spec.names import printable
from affray._version import __version__
from affray.fastcore.errors import AffrayError

Reportable = Study | Tournament

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def write_report(path: str | os.PathLike[str], *results: Reportable) -> None:
    """Write one self-contained HTML page, with plots, of results of the batch functions other than `compare`.

    It opens with a verdict, and states the overrides, AIs, rules and stat blocks that the results rest on.
    Raises AffrayError if matplotlib is missing or the file cannot be written; an earlier file is then left as it was.
    """
    if not results or not all(isinstance(result, Reportable) for result in results):
        raise AffrayError("a report takes a path, and then results of simulate, sweep, weights, balance or tournament")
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
    import_module("affray._batch.report.canvas")
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in (".html", ".htm"):
        raise AffrayError(f"a report's name ends in .html, and {path} does not")
    destination = Path(path).expanduser()
    folder = next(each for each in destination.absolute().parents if os.path.exists(each))
    if os.path.isdir(destination) or not folder.is_dir() or not os.access(folder, os.W_OK) or "\0" in str(path):
        raise AffrayError(f"cannot write {destination}: it is a folder, or is not in one that can be written to")
    return destination


def _page(results: Sequence[Reportable]) -> Iterator[str]:
    from affray._batch.report.outline import outline

    title = _text(
        "A tournament" if isinstance(results[0], Tournament) else results[0].scenario.name or "A batch of battles"
    )
    yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>"
    yield f"<style>\n{resources.files(__package__).joinpath('page.css').read_text('utf-8')}</style>"
    yield f"</head>\n<body>\n<h1>{title}</h1>"
    yield from _blocks(outline(results))
    yield f"<footer>Made by affray {__version__}."
    if not all(isinstance(result, Tournament) for result in results):
        yield "A margin is the share of a side's hit points that is left, less that of its enemies'."
        yield "Damage and uses are for one creature in one battle."
    yield "</footer>\n</body>\n</html>\n"


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for are_stat_blocks, run in groupby(blocks, lambda block: isinstance(block, StatBlock)):
        marked = "\n".join(map(_block, run))
        yield f'<div class="bestiary">\n{marked}\n</div>' if are_stat_blocks else marked


def _block(block: Block) -> str:
    match block:
        case str():
            return f"<p>{_text(block)}</p>"
        case Verdict(text):
            return f'<p class="verdict">{_text(text)}</p>'
        case Heading(text, level):
            return f"<h{level}>{_text(text)}</h{level}>"
        case Table():
            return _table(block)
        case Plot(caption, svg):  # As an image, an SVG keeps its ids and styles to itself.
            image = f'<img alt="{_text(caption)}" src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'
            return f"<figure><figcaption>{_text(caption)}</figcaption>{image}</figure>"
        case Code(label, text):
            code = "\n".join(map(_text, text.split("\n")))
            return f'<div class="code">{_bold(label)}<pre><code>{code}</code></pre></div>'
        case Items(lines):
            return "<ul>" + _lines("li", ((label and f"{label}:", text) for label, text in lines)) + "</ul>"
        case StatBlock(name, subtitle, parts):
            body = "".join(f"<h5>{_text(title)}</h5>" * bool(title) + _lines("p", each) for title, each in parts)
            return f"<article><h4>{_text(name)}</h4><p><i>{_text(subtitle)}</i></p>{body}</article>"
        case Folded(summary, inner):
            return "\n".join([f"<details><summary>{_text(summary)}</summary>", *_blocks(inner), "</details>"])


def _table(table: Table) -> str:
    sides = table.align.ljust(len(table.header), table.align[-1])
    classes = [' class="number"' if side == ">" else "" for side in sides]

    def row(tag: str, cells: Sequence[str], is_marked: bool = False) -> str:
        marked = (f"<{tag}{kind}>{_text(cell)}</{tag}>" for kind, cell in zip(classes, cells, strict=True))
        return ('<tr class="marked">' if is_marked else "<tr>") + "".join(marked) + "</tr>\n"

    body = "".join(row("td", cells, index in table.marked) for index, cells in enumerate(table.rows))
    return f'<div class="table"><table>\n{row("th", table.header)}{body}</table></div>'


def _lines(tag: str, lines: Iterable[Line]) -> str:
    return "".join(f"<{tag}>{_bold(label)}{_text(text)}</{tag}>" for label, text in lines)


def _bold(label: str) -> str:
    return f"<b>{_text(label)}</b> " if label else ""


def _text(text: str) -> str:
    return html.escape(printable(text))
