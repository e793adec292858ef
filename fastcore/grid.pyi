from enum import IntEnum

class Ground(IntEnum):
    OPEN = 0
    WALL = 1
    DIFFICULT = 2
    WATER = 3
    GLASS = 4
    SMOKE = 5
    BORDER = 6

class Terrain:
    def __init__(self, width: int, height: int, hex: bool, ground: bytes) -> None: ...
    def ground(self) -> bytes: ...
    def footprint(self, x: int, y: int, shape: int) -> list[tuple[int, int]]: ...
