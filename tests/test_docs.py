"""The README and the manual: their Python and shell blocks run and print what is shown, and their links lead on."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import affray
from affray._cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TUTORIALS = sorted((ROOT / "docs" / "tutorials").glob("*.md"))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
# These install, test or time the whole project. .ci/run and tests/benchmarks run them, which they cannot do from here.
WHOLE_PROJECT = ("pip install ", "python3 start.py test", ".ci/", "python3 start.py benchmarks", "python -m benchmarks")
# Stands in for the player of a tutorial's game: it presses A in every frame, and each frame takes a second.
PLAYER = """
import types, pygame
pygame.event.get = lambda: [pygame.event.Event(pygame.KEYDOWN, key=pygame.K_a, mod=0, unicode="a")]
pygame.time.Clock = lambda: types.SimpleNamespace(tick=lambda _: 1000)
"""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def blocks(page, *languages):
    return [text for language, text in BLOCK.findall(page.read_text("utf-8")) if language in languages]


def commands(page):
    """The words of each command, in the page's order, with the lines of its output that a console block shows."""
    found = []
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language in ("sh", "bash"):
            found += [(line, "") for line in text.splitlines()]
        elif language == "console":
            found += [each.partition("\n")[::2] for each in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]]
    found = [(shlex.split(line, True), shown) for line, shown in found if not line.startswith(WHOLE_PROJECT)]
    return [(words, shown) for words, shown in found if words]


def missing(shown, printed):
    """The lines that a page shows and that were not printed. It may cut a line short, and space it otherwise."""
    return [line for line in shown.splitlines() if " ".join(line.split()) not in " ".join(printed.split())]


def save_files(page, folder):
    """A TOML block that starts with a file's name, in a comment, is one that the reader is told to save."""
    for block in blocks(page, "toml"):
        if named := re.match(r"# (\w+\.toml)\n", block):
            (folder / named[1]).write_text(block, "utf-8")


def run_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty folder but for the examples, and no display."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_run(page, desk, monkeypatch, capsys):
    save_files(page, desk)
    for words, shown in commands(page):
        if "play" in words:
            monkeypatch.setattr("affray.demo.screens.window.Window.run", lambda _: None)  # Nobody is here to close it.
        match words:
            case ["python3", "start.py"]:
                assert main(["run", "duel"]) == 0
            case ["affray", *arguments] | ["python3", "start.py", *arguments]:
                assert main(arguments) == 0, words
            case ["cd", folder]:
                monkeypatch.chdir(folder)
            case ["python", *arguments]:
                run_python(*arguments)
            case _:
                pytest.fail(f"there is no way to run {words}")
        assert not missing(shown, capsys.readouterr().out), words


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_the_python_runs(page, desk):
    code = "\n".join(blocks(page, "python"))
    (desk / "page.py").write_text(PLAYER + code if "in pygame.event.get():\n" in code else code, "utf-8")
    printed = run_python("page.py")
    if page in TUTORIALS:
        assert not missing("".join(blocks(page, "text")), printed)


def test_the_readme_gives_the_win_rates_of_its_rule(desk):
    save_files(PAGES[0], desk)
    before, after = (affray.simulate(each, 10_000, seed=1).teams["blue"].win_rate for each in ("duel", "quills.toml"))
    assert f"from {before:.1%} to {after:.1%}" in " ".join(prose(PAGES[0]).split())


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page.resolve(), anchor


@each_page
def test_the_links_lead_somewhere(page):
    assert not [
        (path, anchor) for path, anchor in links(page) if not path.exists() or (anchor and anchor not in anchors(path))
    ]


@each_page
def test_the_source_files_that_it_names_exist(page):
    named = re.findall(r"`((?:affray|fastcore|ecs|systems|demo|tests|benchmarks|examples)/[\w/.]*)`", prose(page))
    assert not [name for name in named if not (ROOT / name).exists()]


def test_the_readme_lists_every_page():
    pages = [*(ROOT / "docs").glob("*.md"), *TUTORIALS]
    assert {page.resolve() for page in pages} <= {path for path, _ in links(PAGES[0])}
