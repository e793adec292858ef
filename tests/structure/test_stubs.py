"""The stubs of compiled modules are written apart from them, and could drift."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STUBS = sorted(path for folder in ("fastcore", "systems") for path in (ROOT / folder).rglob("*.pyi"))


def test_each_module_that_python_uses_has_a_stub():
    modules = (path for folder in ("fastcore", "systems") for path in (ROOT / folder).rglob("*.pyx"))
    assert {path.stem for path in modules if path.with_suffix(".pyi") not in STUBS} == {"few", "crowd", "varied"}


@pytest.mark.parametrize("stub", STUBS, ids=lambda path: path.stem)
def test_a_stub_describes_its_module(stub):
    module = import_module(".".join(["affray", *stub.relative_to(ROOT).with_suffix("").parts]))
    for node in ast.parse(stub.read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef):
            assert hasattr(module, node.name)
        elif isinstance(node, ast.ClassDef) and "IntEnum" in map(ast.unparse, node.bases):
            members = {name: int(member) for name, member in getattr(module, node.name).__members__.items()}
            listed = {line.targets[0].id: line.value.value for line in node.body if isinstance(line, ast.Assign)}
            assert listed.items() <= members.items()
            assert listed == members or ast.get_docstring(node)  # Which then says why it lists only some.
        elif isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            assert hasattr(module, node.target.id)
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            methods = [line.name for line in node.body if isinstance(line, ast.FunctionDef)]
            assert [name for name in methods if not hasattr(getattr(module, node.name), name)] == []
