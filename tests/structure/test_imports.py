"""Imports run one way, demo -> affray -> systems -> ecs -> fastcore, with no cycle. The demo uses only public names."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LAYERS = ["fastcore", "ecs", "systems", "affray", "demo"]
PUBLIC_MODULES = {"affray", *(f"affray.{name}" for name in ("dice", "ecs", "events", "rl", "spec", "systems"))}
CYTHON_IMPORT = re.compile(r"^\s*(?:from\s+([\w.]+)\s+c?import\s+\(?\s*(\w+)|c?import\s+([\w.]+))", re.MULTILINE)


def layer_of(name):
    """The layer of a dotted name, or None if it is not ours."""
    package, inner, *_ = [*name.split("."), ""]
    return None if package != "affray" else inner if inner in LAYERS else "affray"


def python_imports(node, deferred=False):
    """Each imported dotted name, and whether it is imported only inside a function or for a type checker."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, deferred) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((f"{'.' * node.level}{node.module}.{alias.name}", deferred) for alias in node.names)
    for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in ast.iter_child_nodes(node):
        yield from python_imports(child, deferred or for_types or isinstance(node, ast.FunctionDef))


def wrong_imports(layer, text, suffix):
    if suffix in (".py", ".pyi"):
        imports = python_imports(ast.parse(text))
    else:
        imports = ((whole or f"{module}.{name}", False) for module, name, whole in CYTHON_IMPORT.findall(text))
    for name, deferred in imports:
        target = layer_of(name)
        upward = target and LAYERS.index(target) > LAYERS.index(layer)
        opens_the_demo = (layer, target) == ("affray", "demo") and deferred
        not_absolute = name.startswith(".") or (target is None and name.split(".")[0] in LAYERS)
        if (upward and not opens_the_demo) or not_absolute:
            yield name


def is_public(name):
    module, *rest = name.split(".")
    while rest and f"{module}.{rest[0]}" in PUBLIC_MODULES:
        module = f"{module}.{rest.pop(0)}"
    return not rest or rest[0] in import_module(module).__all__


def private_uses(text):
    tree = ast.parse(text)
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    names = [name for name, _ in python_imports(tree)]
    names += [name for node in attributes if re.fullmatch(r"affray[\w.]+", name := ast.unparse(node))]
    yield from (name for name in names if layer_of(name) not in (None, "demo") and not is_public(name))
    for node in attributes:
        hidden = re.match(r"_[^_]", node.attr) and node.attr not in ("_asdict", "_fields", "_replace")
        if hidden and ast.unparse(node.value) not in ("self", "cls", "super()"):
            yield ast.unparse(node)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    paths = [path for path in (ROOT / layer).rglob("*") if path.suffix in (".py", ".pyi", ".pyx", ".pxd", ".pxi")]
    assert paths
    assert not [
        (path.name, name) for path in paths for name in wrong_imports(layer, path.read_text("utf-8"), path.suffix)
    ]


@pytest.mark.parametrize("folder", ["demo", "examples"])
def test_only_the_public_api_is_used(folder):
    texts = {path.name: path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py")}
    assert not [(file, name) for file, text in texts.items() for name in private_uses(text)]


def sibling_graph(imports):
    """An import counts between the two things that lie side by side in the nearest folder that holds both its ends."""
    graph = TopologicalSorter()
    for module, names in imports.items():
        for name in filter(layer_of, names):
            parts = tuple(name.split("."))
            ends = (end for size in range(len(parts), 0, -1) for end in (parts[:size], (*parts[:size], "__init__")))
            if (target := next(end for end in ends if end in imports)) != module:
                depth = next(n for n, pair in enumerate(zip(module, target, strict=False), 1) if len(set(pair)) == 2)
                graph.add(module[:depth], target[:depth])
    return graph


def test_no_modules_and_no_folders_import_each_other():
    """Late imports count too. Only the package's own lazy names, and opening the demo, are left out."""
    imports = {}
    for path in (path for layer in LAYERS for path in (ROOT / layer).rglob("*.py*") if path.suffix in (".py", ".pyi")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        names = [name for name, _ in python_imports(ast.parse(path.read_text("utf-8")))]
        module = parts if parts[0] == "affray" else ("affray", *parts)
        imports[module] = [name for name in names if parts[0] == "demo" or layer_of(name) != "demo"]
    sibling_graph(imports | {("affray", "__init__"): []}).prepare()


def test_the_check_sees_a_cycle_between_folders():
    imports = {("affray", "a", "x"): ["affray.b.x.f"], ("affray", "b", "x"): [], ("affray", "a", "y"): []}
    sibling_graph(imports).prepare()
    with pytest.raises(CycleError):
        sibling_graph(imports | {("affray", "b", "y"): ["affray.a.y"]}).prepare()


def test_the_checks_see_faults():
    assert list(wrong_imports("ecs", "from affray.systems.loops.few cimport (\n    begin)", ".pxd"))
    assert list(wrong_imports("systems", "def f():\n    from affray import Battle", ".py"))
    assert list(wrong_imports("affray", "from affray import demo", ".py"))
    assert list(wrong_imports("affray", "import fastcore.errors", ".py"))
    assert not list(wrong_imports("affray", "def f():\n    import affray.demo.app", ".py"))
    for text in ("import affray.fastcore", "from affray.dice import lanes", "affray._seeds.MAX_SEED", "battle._store"):
        assert list(private_uses(text))
    assert not list(private_uses("from affray import AffrayError, dice\naffray.dice.roll(self._dice)"))
