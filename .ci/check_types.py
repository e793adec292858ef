"""Run mypy --strict on the five packages. It cannot follow their mapping, so it reads a copy laid out as installed."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "build" / "types"
FOLDERS = ("affray", "fastcore", "ecs", "systems", "demo")


def main() -> int:
    shutil.rmtree(COPY / "affray", ignore_errors=True)
    modules = {}
    for folder in FOLDERS:
        for source in (*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.pyi")):
            copy = COPY / ("" if folder == "affray" else "affray") / source.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source, copy)
            modules[copy.with_suffix("")] = str(copy.relative_to(COPY))
    mypy = [sys.executable, "-m", "mypy", "--strict", "--config-file", str(ROOT / "pyproject.toml")]
    return subprocess.call([*mypy, *modules.values()], cwd=COPY)  # Each file is named, so that none can be passed over.


if __name__ == "__main__":
    sys.exit(main())
