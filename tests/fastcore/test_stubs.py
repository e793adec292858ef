"""The stubs of compiled modules are written apart from them, and could drift."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STUBS = sorted(path for folder in ("fastcore", "systems") for path in (ROOT / folder).glob("*.pyi"))


@pytest.mark.parametrize("stub", STUBS, ids=lambda path: path.stem)
def test_a_stub_describes_its_module(stub):
    module = import_module(f"affray.{stub.parent.name}.{stub.stem}")
    for node in ast.parse(stub.read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef):
            assert hasattr(module, node.name)
        elif isinstance(node, ast.ClassDef) and "IntEnum" in map(ast.unparse, node.bases):
            members = {name: int(member) for name, member in getattr(module, node.name).__members__.items()}
            assert members == {line.targets[0].id: line.value.value for line in node.body}
        elif isinstance(node, ast.ClassDef) and hasattr(module, node.name):
            methods = [line.name for line in node.body if isinstance(line, ast.FunctionDef)]
            assert [name for name in methods if not hasattr(getattr(module, node.name), name)] == []
