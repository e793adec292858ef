"""The results of a run, and their JSON form."""

import json
import math
import os
import platform
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import affray
from affray.fastcore.dice import lanes
from benchmarks.measuring import Figure

FORMAT, VERSION = "affray benchmarks", 1
_LIBRARIES = ("numpy", "esper", "d20", "magent2", "tcod", "pygame", "pygame-ce")


@dataclass(frozen=True)
class Results:
    """The figures of each group that was run, and where they were taken."""

    machine: dict[str, str]
    quick: bool
    groups: dict[str, list[Figure]]

    def save(self, path: Path) -> None:
        replace_text(path, json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}, indent=1) + "\n")

    @staticmethod
    def load(path: Path) -> "Results":
        """Raises AffrayError for a file that is not of this format, or is of a later version."""
        try:
            data = json.loads(path.read_bytes())
            if data["format"] != FORMAT:
                raise ValueError(data["format"])
            if data["version"] > VERSION:
                raise affray.AffrayError(f"{path} is of version {data['version']}, and this affray reads {VERSION}")
            groups = {name: [_figure(each) for each in figures] for name, figures in data["groups"].items()}
            return Results({key: str(value) for key, value in data["machine"].items()}, bool(data["quick"]), groups)
        except affray.AffrayError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
            raise affray.AffrayError(f"{path} does not hold results that --json wrote") from None


def _figure(data: dict[str, Any]) -> Figure:
    samples = tuple(map(float, data["samples"]))
    if not all(0 < sample < math.inf for sample in samples):
        raise ValueError(samples)
    return Figure(str(data["work"]), str(data["side"]), str(data["unit"]), samples, str(data["skipped"]))


def replace_text(path: Path, text: str) -> None:
    """Write a file whole or not at all."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def this_machine() -> dict[str, str]:
    installed = {name: each.version for name in _LIBRARIES for each in metadata.distributions(name=name)}
    return {
        "processor": _processor(),
        "cores": str(cores()),
        "AVX2": "yes" if lanes.HAS_AVX2 else "no",
        "system": f"{platform.system()} {platform.machine()}",
        "Python": platform.python_version(),
        "affray": affray.__version__,
        **installed,
    }


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    for line in listing.read_text(encoding="utf-8").splitlines() if listing.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or "unknown"
