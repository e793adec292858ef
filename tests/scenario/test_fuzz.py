"""Whatever is read is a scenario that round-trips, or a ScenarioError."""

import copy
import json
import os
import random
import tomllib

import affray
from affray import spec
from affray._scenario import files, resolve, stock

TRIALS = int(os.environ.get("AFFRAY_FUZZ_TRIALS", "100"))
TEXTS = [path.read_bytes() for name, path in files.bundled().items() if name != "army"]
KEYS = sorted({key for name in spec.__all__ for key in getattr(getattr(spec, name), "model_fields", ())})
KEYS += ["extends", "include", "scale", "", " ", "self", "0"]
VALUES = [
    *(None, True, 0, 1, -1, 5, 31, 2**63, 10**400, 0.5, 1e308, float("inf")),
    *("", " ", "_", "none", "half", "1d6", "9d9999", "30 ft", "\0", "@#", "self", "goblin", "grenade", "prone", "red"),
    *([], [[]], [1, 2], [[1, 2]], [0, 0, 2, 2], [None], ["bite", "claw"], [{}], [{"name": "red"}]),
    *({}, {"": {}}, {"a": 1}, {"orc": 1}, {"extends": "a"}, {"condition": "prone"}, {"type": "aerosol"}),
]


def survives(read):
    try:
        scenario = read()
    except affray.ScenarioError as error:
        assert error.problems and all(line.isprintable() for line in str(error).split("\n"))
        return False
    for each in (scenario, resolve(scenario)):
        assert affray.Scenario.from_dict(json.loads(json.dumps(each.to_dict()))) == each
    return True


def places(node, path=()):
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, (*path, key)
            yield from places(node[key], (*path, key))


def document(chance):
    data = tomllib.loads(chance.choice(TEXTS).decode())
    for section in filter(stock.tables, stock.SECTIONS):
        name = chance.choice(list(stock.tables(section)))
        data.setdefault(section, {})[name] = copy.deepcopy(stock.tables(section)[name])
    return data


def test_damaged_bytes(write):
    chance = random.Random(1)
    outcomes = set()
    for _ in range(TRIALS):
        content = bytearray(chance.choice(TEXTS))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(content))
            content[at : at + chance.randrange(4)] = chance.choice([b"", b"9", b"-", b'"', chance.randbytes(1)])
        outcomes.add(survives(lambda content=content: affray.load(write(bytes(content)))))
    assert outcomes == {True, False}


def test_damaged_tables():
    chance = random.Random(2)
    outcomes = set()
    for _ in range(TRIALS):
        data = document(chance)
        for _ in range(chance.randint(1, 2)):
            node, path = chance.choice(list(places(data)))
            key = chance.choice(KEYS) if isinstance(node, dict) and chance.random() < 0.3 else path[-1]
            node[key] = copy.deepcopy(chance.choice(VALUES))
        outcomes.add(survives(lambda data=data: affray.Scenario.from_dict(data)))
    assert outcomes == {True, False}


def test_random_changes():
    chance = random.Random(3)
    scenario = affray.load("doorway")
    paths = [path for _, path in places(resolve(scenario).to_dict())]
    outcomes = set()
    for _ in range(TRIALS):
        steps = (*chance.choice(paths)[: chance.randint(1, 7)], *chance.sample(KEYS, chance.randrange(2)))
        change = {".".join(map(str, steps)): chance.choice(VALUES)}
        outcomes.add(survives(lambda change=change: scenario.with_changes(change)))
    assert outcomes == {True, False}
