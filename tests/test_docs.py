"""The README and the manual: their Python and shell blocks run, and their links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from affray._cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
# These install, test or time the whole project. .ci/run and tests/benchmarks run them, which they cannot do from here.
WHOLE_PROJECT = ("pip install ", "python3 start.py test", ".ci/", "python3 start.py benchmarks", "python -m benchmarks")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def blocks(page, *languages):
    return [text for language, text in BLOCK.findall(page.read_text("utf-8")) if language in languages]


def commands(page):
    lines = [line for block in blocks(page, "sh", "bash") for line in block.splitlines()]
    lines += [line[2:] for block in blocks(page, "console") for line in block.splitlines() if line.startswith("$ ")]
    return [words for line in lines if not line.startswith(WHOLE_PROJECT) and (words := shlex.split(line, True))]


def run_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty folder but for the examples, and no display."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_run(page, desk, monkeypatch):
    for words in commands(page):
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


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_the_python_runs(page, desk):
    (desk / "page.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    run_python("page.py")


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
    assert {page.resolve() for page in (ROOT / "docs").glob("*.md")} <= {path for path, _ in links(PAGES[0])}
