"""Print the oldest release of each core dependency that pyproject.toml allows, as requirements for pip."""

import re
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"

for requirement in tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["dependencies"]:
    if not (bound := re.fullmatch(r"([\w.-]+)>=([\w.]+)(,<[\w.]+)?(;.+)?", requirement)):
        raise SystemExit(f"{requirement!r} is not of the form NAME>=VERSION")
    print(f"{bound[1]}=={bound[2]}{bound[4] or ''}")
