"""Every public name and signature, and each command's options and JSON keys, as a list that a diff can show."""

import argparse
import contextlib
import dataclasses
import inspect
import io
import json
import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from pydantic import BaseModel

import affray
import affray.demo
from affray._cli import COMMANDS, main

MODULES = [affray, affray.demo, affray.dice, affray.ecs, affray.events, affray.rl, affray.spec, affray.systems]
EXPORTS = {f"{module.__name__}.{name}": getattr(module, name) for module in MODULES for name in module.__all__}
del EXPORTS["affray.__version__"]
# Of the classes that are not records. Only the engine makes the others, so their constructors are no promise.
BUILT_BY_USERS = {"ActionPoints", "BatchEnv", "Battle", "BodyPartHP", "Conditions", "Encoding", "Reach", "Size"}
BUILT_BY_USERS |= {"View"}
# These were released without a constructor. It has a line of its own, so that the released one stays.
BUILT_SINCE = {"affray.ecs.Position", "affray.ecs.Team"}

JSON_COMMANDS = [
    "run duel --seed 1 --record duel.replay",
    "replay duel.replay",
    "check duel",
    "odds duel fencer reaver --sample 10",
    "simulate duel -n 20 --seed 1",
    "sweep duel -n 20 --seed 1 --set creatures.reaver.hp=50,60",
    "weights duel -n 20 --seed 1 --stat hp --stat ac",
    "balance duel creatures.reaver.hp -n 100 --seed 1",
    "compare duel tactical brute -n 10 --seed 1",
    "compare duel tactical brute -n 10 --seed 1 --sprt 0 20",
    "tournament duel --players tactical brute -n 10 --seed 1",
    "roll 2d6",
    "roll 2d6 --stats",
    "scenarios",
    "new mine.toml",
    "import monsters.json --out bestiary.toml",
]
# The tables whose keys are the scenario's names, or numbers, and not part of the format.
KEYED_BY_DATA = {
    *("teams", "kinds", "uses", "individuals", "counts", "reasons", "hits_by_part", "hits_by_part.*", "survivors"),
    *("damage", "healing", "modifiers", "part_chances", "axes", "values", "sides", "creatures", "named", "weapons"),
    *("scenarios", "ac_modifiers", "players", "ratings", "leads", "standings", "cross_table", "cross_table.*"),
}
# What these hold is listed elsewhere: under simulate, and as the fields of affray.events.
LISTED_ELSEWHERE = {"baseline", "simulation", "events", "by_ai", "matches"}


def ours(cls):
    return [owner for owner in cls.__mro__ if owner.__module__.startswith("affray")]


def signature(function):
    found = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name != "self"]
    return str(inspect.Signature(bare))


def fields(cls):
    if issubclass(cls, BaseModel):
        return list(cls.model_fields)
    names = [each.name for each in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    return [name for name in getattr(cls, "_fields", names) if not name.startswith("_")]


def members(cls):
    names = {name for owner in ours(cls) for name in vars(owner) if not name.startswith(("_", "model_"))}
    return sorted(names - set(fields(cls)))


def python_lines():
    for path, value in EXPORTS.items():
        if not inspect.isclass(value):
            yield path + (signature(value) if inspect.isfunction(value) else "")
            continue
        built = value.__name__ in BUILT_BY_USERS
        yield path + (signature(value) if built else "") + "".join(f" {name}" for name in fields(value))
        if path in BUILT_SINCE:
            yield path + signature(value)
        for name in members(value):
            member = getattr(value, name)
            yield f"{path}.{name}{signature(member) if inspect.isroutine(member) else ''}"


def options(command):
    parser = argparse.ArgumentParser(add_help=False)
    import_module(f"affray._cli.{command}").configure(parser)
    return [flag for action in parser._actions for flag in action.option_strings or [action.metavar or action.dest]]


def key_paths(node, path):
    if isinstance(node, list):
        for item in node:
            yield from key_paths(item, f"{path}[]")
    elif isinstance(node, dict):
        by_data = any(path.endswith(f".{name}") for name in KEYED_BY_DATA)
        for key, value in node.items():
            inner = f"{path}.{'*' if by_data else key}"
            yield inner
            if key not in LISTED_ELSEWHERE:
                yield from key_paths(value, inner)


def json_lines(line):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as output:
        assert main([*line.split(), "--json"]) == 0
    output.seek(0)
    return [f"affray {line.split()[0]} --json: {path[1:]}" for path in key_paths(json.load(output), "")]


def test_the_surface_is_as_promised(pinned, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parents[2] / "examples/game_master/monsters.json", tmp_path)
    flags = {command: options(command) for command in COMMANDS}
    answering = {name for name in flags if "--json" in flags[name]} - {"schema"}  # Its keys are those of affray.spec.
    assert {line.split()[0] for line in JSON_COMMANDS} == answering
    usages = [" ".join(["affray", command, *flags[command]]) for command in sorted(flags)]
    keys = sorted({key for line in JSON_COMMANDS for key in json_lines(line)})
    pinned("surface.txt", [*python_lines(), *usages, *keys])


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_a_module_shows_only_what_it_exports(module):
    shown = {name for name in dir(module) if not name.startswith("_") and getattr(module, name) not in MODULES}
    assert shown == set(module.__all__) - {"__version__"}


def test_everything_has_a_docstring():
    classes = {path: value for path, value in EXPORTS.items() if inspect.isclass(value)}
    things = {f"{path}.{name}": getattr(cls, name) for path, cls in classes.items() for name in members(cls)}
    things = {
        path: each for path, each in (things | EXPORTS).items() if inspect.isroutine(each) or type(each) is property
    }
    generated = [path for path, cls in classes.items() if (cls.__doc__ or "").startswith(f"{cls.__name__}(")]
    assert generated + [path for path, each in (things | classes).items() if not each.__doc__] == []


def test_the_reference_names_everything():
    """But for the scenario's keys, which have a page and a test of their own."""
    reference = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", reference))))
    names = {path.rpartition(".")[2] for path in EXPORTS}
    for value in filter(inspect.isclass, EXPORTS.values()):
        names |= {*members(value), *(() if issubclass(value, BaseModel) else fields(value))}
    assert names - words == set()
