from enum import IntEnum
from typing import NamedTuple

from affray.fastcore.arena import Arena

class Home(IntEnum):
    IN_BATTLE = 0
    IN_TEAM = 1
    IN_MOVE = 2
    IN_ATTACK = 3
    IN_CREATURE = 4
    IN_INTENT = 5
    IN_POOL = 6
    IN_GEAR = 7
    IN_COUNTER = 8
    IN_AFFLICTION = 9

class Field(NamedTuple):
    name: str
    home: int
    offset: int
    type: str
    low: int
    high: int
    default: int | None

FIELDS: list[Field]

def memory_of(store: Arena, home: int) -> tuple[memoryview, tuple[int, int], tuple[int, int]]: ...
def afflicted_field() -> Field: ...
