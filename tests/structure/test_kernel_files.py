"""Kernel files are included, not imported, so each says what it uses in a "Uses" comment. These tests keep that true.

With --rewrite, the comments are written afresh.
"""

import re
import textwrap
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = [  # Each uses only itself and those before it.
    *(f"fastcore/{name}" for name in ("base", "model", "dice", "space", "creatures", "paths", "rules", "bindings")),
    *(f"systems/{name}" for name in ("ai", "tick", "loops", "search", "runners", "learning")),
]
FILES = sorted(path for top in ("fastcore", "systems") for path in (ROOT / top).glob("*/**/*.px[di]"))
INCLUDE = re.compile(r'^include "(.*)"', re.MULTILINE)
USES = re.compile(r"^# Uses .*\n(?:#   .*\n)*", re.MULTILINE)
PROSE = re.compile(r'""".*?"""|"[^"\n]*"|#[^\n]*', re.DOTALL)
DEFINITION = re.compile(
    r"^(?:c?p?def|ctypedef) (?!extern|enum:)[^=(\n]*?(\w+) *(?:[(:\[]|$)|^([A-Z_]+)\b[^\n]*=", re.MULTILINE
)
MEMBERS = re.compile(r"^cp?def (?:enum|extern).*\n((?:    .*\n|\n)*)", re.MULTILINE)
MEMBER = re.compile(r"^    (?:([A-Z_]+) *(?:=.*)?$|[^ (][^(\n]*?(\w+) +(?:[(:]|$))", re.MULTILINE)
USE = re.compile(r"(?<![\w.])(?<! def )(?:([A-Z]\w*)|([a-z]\w*)\()")


def name_of(path):
    """A .pxd and its .pxi go by one name."""
    return path.relative_to(ROOT).with_suffix("").as_posix()


def defined_in(code):
    code = re.sub(r"\(\*(\w+)\)", r"\1", code)  # The type of a function's pointer.
    members = (name for block in MEMBERS.findall(code) for found in MEMBER.findall(block) for name in found)
    return {name for found in DEFINITION.findall(code) for name in found} - {""} | set(members) - {""}


def used_in(code):
    code = re.sub(
        r"^    cdef .*\(self\b.*", lambda line: re.sub(r"\w+\(", "(", line[0], count=1), code, flags=re.MULTILINE
    )
    return {name for found in USE.findall(code) for name in found if name}


def dependencies(texts):
    """For each file, the others whose names it uses."""
    code = {path: PROSE.sub("", text) for path, text in texts.items()}
    homes = {name: path for path, text in code.items() for name in defined_in(text)}
    return {path: {homes[n] for n in used_in(text) if n in homes} - {path} for path, text in code.items()}


def uses_comment(names):
    """Such as "# Uses model: state, tables; space: lines.", in the order of the folders."""
    groups = {}
    for name in sorted(names, key=lambda name: (FOLDERS.index(folder_of(name)), name)):
        _, folder, file = name.split("/", 2)
        groups.setdefault(folder, []).append(file)
    text = "; ".join(f"{folder}: {', '.join(files)}" for folder, files in groups.items())
    return textwrap.fill(f"# Uses {text}.", 120, subsequent_indent="#   ") + "\n" if names else ""


def folder_of(name):
    return "/".join(name.split("/")[:2])


def included_by(path):
    return [
        each for name in INCLUDE.findall(path.read_text("utf-8")) for each in (ROOT / name, *included_by(ROOT / name))
    ]


@pytest.fixture(scope="module")
def uses():
    return dependencies({path: path.read_text("utf-8") for path in FILES})


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{name_of(path)}{path.suffix}")
def test_a_file_says_what_it_uses(path, uses, request):
    text, comment = path.read_text("utf-8"), uses_comment(set(map(name_of, uses[path])) - {name_of(path)})
    if request.config.getoption("--rewrite"):
        bare = re.sub(r"#\n\Z", "", re.match(r"(#.*\n)*", USES.sub("", text))[0])
        rest = text[re.match(r"(#.*\n)*", text).end() :]
        path.write_text(
            text := bare + "#\n" * (bare.count("\n") > 1 and bool(comment)) + comment + rest, "utf-8", newline="\n"
        )
    assert "".join(USES.findall(text)) == comment, "Run: python3 start.py test tests/structure --rewrite"


def test_folders_use_only_those_below_them_and_no_files_form_a_cycle(uses):
    def level(path):
        return FOLDERS.index(folder_of(name_of(path)))

    assert not [(path.name, used.name) for path in FILES for used in uses[path] if level(used) > level(path)]
    TopologicalSorter(uses).prepare()


def test_no_two_files_define_one_name():
    names = Counter(
        (name, path.suffix) for path in FILES for name in defined_in(PROSE.sub("", path.read_text("utf-8")))
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_file_is_compiled_once_in_a_module_and_only_in_its_layer_or_above():
    roots = [path for top in ("fastcore", "systems") for path in (ROOT / top).rglob("*.pyx")]
    roots += [path.with_suffix(".pxd") for path in roots if path.with_suffix(".pxd").exists()]
    assert set(FILES) <= {path for root in roots for path in (root, *included_by(root))}
    for root in roots:
        assert max(Counter(included_by(root)).values(), default=1) == 1
        if root.is_relative_to(ROOT / "fastcore"):
            assert all(path.is_relative_to(ROOT / "fastcore") for path in included_by(root))


def test_the_checks_see_what_is_defined_and_used():
    texts = {
        ROOT / "fastcore/base/low.pxi": (
            "cdef enum:\n    LIMIT = 3  # UNUSED\n\n\ncdef struct Pair:\n    int first\n\n\n"
            'cdef extern from "low.h":\n    int twice "c_twice"(int x)\n\n\ncdef inline int half(int x):\n    pass\n'
        ),
        **{
            ROOT / f"fastcore/rules/{n}.pxi": use
            for n, use in enumerate(["LIMIT", "cdef Pair* p", "twice(1)", "half(2)"])
        },
        ROOT / "fastcore/rules/none.pxi": 'half = p.twice(1)  # LIMIT\n"Pair"\n',
    }
    assert list(dependencies(texts).values()) == [set(), *[{ROOT / "fastcore/base/low.pxi"}] * 4, set()]
