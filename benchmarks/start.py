"""Commands from cold."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from functools import partial

from benchmarks.measuring import Bench, Figure, seconds

_COMMANDS = ("run duel", "simulate duel -n 1000", "roll d20")


def measure(bench: Bench) -> Iterator[Figure]:
    """From starting a new process to its exit, beside a Python that does nothing. The files are cached and compiled to
    bytecode, as an install leaves them. `run` loads and checks the scenario, fights the battle and narrates it.
    """
    commands = {f"affray {each}": ["-m", "affray", *each.split(), "--seed", "1"] for each in _COMMANDS}
    commands["bare Python"] = ["-c", "pass"]
    with tempfile.TemporaryDirectory() as folder:
        # The untimed run writes the bytecode here, since a checkout may have none.
        settings = {} if bench.quick else {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        sides = {side: partial(_milliseconds, words, os.environ | settings) for side, words in commands.items()}
        yield from bench.contest("start-up", "ms", sides, [("affray run duel", "bare Python")])


def _milliseconds(words: list[str], environment: Mapping[str, str]) -> float:
    command = [sys.executable, *words]
    return 1000 * seconds(partial(subprocess.run, command, env=environment, check=True, capture_output=True))
