"""Joining kernels into one module."""

import runpy
from pathlib import Path

import pytest

fuse = runpy.run_path(str(Path(__file__).parent.parent / "fusion.py"))["fuse"]

KERNELS = {
    "systems/top.pxd": "cdef int enter(int x) noexcept nogil\n",
    "systems/top.pyx": """\
from affray.fastcore.middle cimport (
    Pair,
    swap,
)
from affray.fastcore.state cimport Battle
cdef int enter(int x) noexcept nogil:
    return x
""",
    "fastcore/middle.pxd": """\
from affray.fastcore.bottom cimport Half
cdef struct Pair:
    Half first
cdef void swap(
    Pair* pair
) noexcept nogil  # In place.
""",
    "fastcore/middle.pyx": "EXPORTED = 1\ncdef void swap(Pair* pair) noexcept nogil:\n    pass\n",
    "fastcore/bottom.pxd": "cpdef enum Half:\n    LEFT\n    RIGHT = 4\n",
    "fastcore/state.pxd": "cdef struct Battle:\n    int round\n",
    "fastcore/unused.pxd": "cdef struct Stranger:\n    int x\n",
}


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in KERNELS.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")


def test_types_come_before_their_users_and_only_shared_modules_are_imported(tree):
    assert [line for line in fuse("affray.systems.top").splitlines() if line[:1].strip()] == [
        "from affray.fastcore.state cimport Battle",
        "cdef enum Half:",
        "cdef struct Pair:",
        "cdef int enter(int x) noexcept nogil:",
        "cdef void swap(Pair* pair) noexcept nogil:",
    ]


@pytest.mark.parametrize(
    ("addition", "name"), [("cdef enum:\n    RIGHT = 5\n", "RIGHT"), ("cdef inline int swap():\n    pass\n", "swap")]
)
def test_a_name_that_two_kernels_define_is_refused(tree, addition, name):
    Path("systems/top.pyx").write_text(KERNELS["systems/top.pyx"] + addition, "utf-8")
    with pytest.raises(ValueError, match=f"more than one defines {name}$"):
        fuse("affray.systems.top")
