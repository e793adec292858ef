"""A record is a frozen dataclass with slots, whichever use comes first."""

import copy
import dataclasses
import inspect
import pickle

import pytest

from affray import events
from affray.fastcore.records import record


def point_class(decorator):
    @decorator
    class Base:
        x: int

    @decorator
    class Point(Base):
        y: int = 2
        notes: dict = dataclasses.field(default_factory=dict, hash=False)

    return Point


def refusal(action):
    with pytest.raises(dataclasses.FrozenInstanceError) as caught:
        action()
    return str(caught.value)


def subclassed(cls):
    return dataclasses.astuple(dataclasses.make_dataclass("Deep", [("z", int, 3)], bases=(cls,), frozen=True)(1))


USES = {
    "repr": lambda cls: repr(cls(1, notes={1: 2})),
    "eq": lambda cls: (cls(1) == cls(1, 2), cls(1) == cls(2)),
    "hash": lambda cls: hash(cls(1)),
    "set": lambda cls: refusal(lambda: setattr(cls(1), "x", 2)),
    "delete": lambda cls: refusal(lambda: delattr(cls(1), "y")),
    "fields": lambda cls: [(each.name, each.default, each.hash) for each in dataclasses.fields(cls)],
    "replace": lambda cls: dataclasses.asdict(dataclasses.replace(cls(1), y=5)),
    "copy": lambda cls: copy.deepcopy(cls(1, 7)).y,
    "match": lambda cls: cls.__match_args__,
    "signature": lambda cls: str(inspect.signature(cls)),
    "slots": lambda cls: (cls.__slots__, hasattr(cls(1), "__dict__")),
    "dir": lambda cls: set(dir(cls)) - {"__slotnames__"},
    "subclass": subclassed,
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_it_does_as_a_dataclass_does(use):
    assert use(point_class(record)) == use(point_class(dataclasses.dataclass(frozen=True, slots=True)))


def test_it_pickles():
    assert pickle.loads(pickle.dumps(events.TurnBegan(1, 3))) == events.TurnBegan(1, 3)
