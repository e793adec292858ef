"""The two programs that drive battles: the demo and the learning environment."""

from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec

from benchmarks.environment import steps_per_second
from benchmarks.frames import frames_per_second
from benchmarks.measuring import Bench, Figure, Skipped, Trial, scenario

_ZOOMS = {"the whole map": 0, "the smallest tokens": 6}


def measure_frames(bench: Bench) -> Iterator[Figure]:
    """The demo shows the bundled `army` in a window of 1360 by 840, once the fighting has begun. A frame is input, the
    battle's ticks at the usual speed, the map and the panels. The display is SDL's dummy one unless `SDL_VIDEODRIVER`
    names another, so the copy to a real screen is left out.
    """
    sides: dict[str, Trial | Skipped] = {
        view: partial(frames_per_second, 0.2 if bench.quick else 1.0, zoom=zoom)
        if find_spec("pygame")
        else Skipped("it needs the demo extra")
        for view, zoom in list(_ZOOMS.items())[: bench.size(len(_ZOOMS), 1)]
    }
    yield from bench.contest("army", "frames/s", sides, repeats=3, warm_up=False)


def measure_environment(bench: Bench) -> Iterator[Figure]:
    """`BatchEnv` runs 256 battles on one core, with random legal actions against the brute AI. A step is one decision
    in one battle: the action, the opponent's turns, the reward, the next observation and mask, and a new battle where
    one ended. Choosing the actions is not timed.
    """
    for work, name in (("4 v 4, swords", "skirmish"), ("mixed 4 v 4", "mixed")):
        trial = partial(
            steps_per_second, scenario(name), lanes=bench.size(256, 8), seconds=0.01 if bench.quick else 0.3
        )
        yield from bench.contest(work, "steps/s", {"affray": trial}, repeats=5)
