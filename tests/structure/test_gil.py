"""Tick code never takes the GIL: doing so costs some 50 ns a call, and makes worker threads wait for each other."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = ("fastcore", "ecs", "systems", "affray")
C_FUNCTION = re.compile(r"^\w[^\n;]*?\b(__pyx_(?:fuse_\w+?)?f_\w+)\([^\n;]*\) \{$(.*?)^\}", re.MULTILINE | re.DOTALL)
TAKES_THE_GIL = re.compile(r"PyGILState_Ensure|ErrOccurredWithGIL")


def find(pattern):
    return [path for folder in FOLDERS for path in (ROOT / folder).rglob(pattern)]


def source_faults(text):
    """Lines that take the GIL, or end the signature of a nogil function which would take it to check for errors."""
    lines = (line.partition("#")[0].strip() for line in text.splitlines())
    return [line for line in lines if re.search(r"\bwith gil\b|\)\s*(except\b.*)?\bnogil:?$|\)\s*nogil except\b", line)]


def compiled_faults(text):
    return [name for name, body in C_FUNCTION.findall(text) if TAKES_THE_GIL.search(body)]


def test_nogil_functions_are_noexcept():
    sources = [*find("*.pyx"), *find("*.pxd"), *find("*.pxi")]
    assert {"attack_rolls.pxi", "decisions.pxi", "crowd.pyx"} <= {path.name for path in sources}
    faults = [(path.name, line) for path in sources for line in source_faults(path.read_text("utf-8"))]
    assert faults == [("engine.pxi", "with gil:")]  # To call the host's own rule, which no batch's Runner has.


@pytest.mark.parametrize("module", find("*.pyx"), ids=lambda path: path.stem)
def test_the_generated_c_never_takes_the_gil(module):
    generated = ROOT / "build" / "release" / module.relative_to(ROOT).with_suffix(".c")
    if not generated.exists():
        pytest.skip("affray was not compiled in this folder")
    text = generated.read_text("utf-8")
    assert any(name.endswith("_below") for name, _ in C_FUNCTION.findall(text))  # Every module includes that one.
    assert [name for name in compiled_faults(text) if not name.endswith("engine_consult_rules")] == []


def test_the_checks_see_faults(tmp_path):
    source = """
cdef void forgetful(int* x) nogil:
    x[0] = 1
cdef inline int caller(int x) noexcept nogil:
    forgetful(&x)
    return x
cdef int sound(int x) noexcept nogil:
    return caller(x)
"""
    assert source_faults(source) == ["cdef void forgetful(int* x) nogil:"]
    (tmp_path / "probe.pyx").write_text(source)
    subprocess.run([sys.executable, "-m", "cython", "-3", "probe.pyx"], cwd=tmp_path, check=True, capture_output=True)
    assert compiled_faults((tmp_path / "probe.c").read_text("utf-8")) == ["__pyx_f_5probe_caller"]
