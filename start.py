#!/usr/bin/env python3
"""Run affray from its source folder, with nothing installed but Python and a C compiler.

    python3 start.py                   narrate a bundled battle
    python3 start.py COMMAND ...       any affray command, such as: play
    python3 start.py test ...          the tests, on all cores; further arguments go to pytest
    python3 start.py benchmarks ...    the benchmarks; further arguments go to them
    python3 start.py python ...        the environment's Python, with affray importable
    python3 start.py --with A,B ...    any of these, with extras installed first, such as: rl

It keeps a virtual environment in .venv, and installs or compiles again only what has changed.
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (This file keeps to syntax that lets an old Python get this far.)
    sys.exit(f"affray needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP_INSTALL = ["-m", "pip", "install", "--disable-pip-version-check"]
FOLDERS = ("affray", "fastcore", "ecs", "systems", "demo")
ON_ALL_CORES = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]
DEFAULT_COMMAND = ["run", "duel"]
EXTRA_FOR_WORD = {"test": "test", "play": "demo", "--out": "parquet", "--report": "report", "--cluster": "cluster"}

NO_PIP = """This Python cannot put pip into a virtual environment, because it lacks the module ensurepip.
On Debian or Ubuntu, install it with: sudo apt install python3-venv python3-dev"""
DOWNLOAD_HINT = "Check the network, and pip's message above."
COMPILER_HINT = """It needs a C compiler and Python's headers:
  Debian, Ubuntu:  sudo apt install gcc python3-dev
  Fedora:          sudo dnf install gcc python3-devel
  macOS:           xcode-select --install
  Windows:         the C++ workload of the Visual Studio Build Tools"""


def main(words: list[str]) -> int:
    extras = set()
    if words[:1] == ["--with"]:
        extras, words = set("".join(words[1:2]).split(",")), words[2:]
    if words[:1] != ["python"]:
        extras |= {EXTRA_FOR_WORD[name] for name in EXTRA_FOR_WORD.keys() & {word.partition("=")[0] for word in words}}
    requirements = read_requirements(extras)
    create_environment()
    install(requirements)
    build()
    if words[:1] == ["test"]:
        os.chdir(ROOT)
        return hand_over(["-m", "pytest", *ON_ALL_CORES, *words[1:]])
    if words[:1] == ["benchmarks"]:  # Found by path, so that the files that the user names stay relative to here.
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        return hand_over(["-P", "-m", *words])
    return hand_over(words[1:] if words[:1] == ["python"] else ["-P", "-m", "affray", *(words or DEFAULT_COMMAND)])


def read_requirements(extras: set[str]) -> set[str]:
    """What building and running need. They are installed by name, so that a new extra compiles nothing."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    optional = settings["project"]["optional-dependencies"]
    unknown = extras - set(optional)
    if unknown:
        sys.exit(f"There is no extra {min(unknown)!r}. There are: {', '.join(optional)}.")
    requirements = {*settings["build-system"]["requires"], *settings["project"]["dependencies"]}
    for requirement in (requirement for extra in extras for requirement in optional[extra]):
        if requirement.startswith("affray["):
            requirements |= read_requirements(set(requirement.removeprefix("affray[").removesuffix("]").split(",")))
        else:
            requirements.add(requirement)
    return requirements


def create_environment() -> None:
    """Make one if there is none that works. One that does may be the user's own, and is kept."""
    if PYTHON.exists() and recall("environment") == str(ROOT):
        return
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        if importlib.util.find_spec("ensurepip") is None:
            sys.exit(NO_PIP)
        print(f"Creating {ENVIRONMENT} ...", file=sys.stderr)
        for step in ("requirements", "package", "kernels"):
            record(step).unlink(missing_ok=True)
        for link in PYTHON.parent.glob("python*"):  # They may lead to a Python that has been removed.
            link.unlink()
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        except subprocess.CalledProcessError:
            sys.exit(NO_PIP)
    remember("environment", str(ROOT))


def install(requirements: set[str]) -> None:
    installed = set(recall("requirements").splitlines())
    if not requirements <= installed:
        run_step("Installing libraries", [*PIP_INSTALL, *sorted(requirements)], DOWNLOAD_HINT)
        remember("requirements", "\n".join(installed | requirements))


def build() -> None:
    """Install in editable form, which leaves only the compiled modules to go stale."""
    package = fingerprint([ROOT / name for name in ("setup.py", "pyproject.toml")])
    sources = [*find("*.pyx"), *find("*.pxd"), *find("*.pxi"), *find("*.h")]
    kernels = fingerprint(sources) + os.environ.get("AFFRAY_CHECKED", "")
    binaries = [*find("*.so"), *find("*.pyd")]
    if (recall("package"), recall("kernels")) == (package, kernels) and len(binaries) >= len(find("*.pyx")):
        return
    remember("kernels", "")
    for binary in binaries:  # Or one from another build, or of a deleted source, would be taken as current.
        binary.unlink()
    if recall("package") == package:
        run_step("Compiling what has changed", ["setup.py", "build_ext", "--inplace"], COMPILER_HINT)
    else:
        editable = [*PIP_INSTALL, "--no-build-isolation", "--no-deps", "--editable", "."]
        run_step("Compiling affray, which takes two or three minutes", editable, COMPILER_HINT)
        remember("package", package)
    remember("kernels", kernels)


def find(pattern: str) -> list[Path]:
    return sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob(pattern))


def fingerprint(paths: list[Path]) -> str:
    return hashlib.sha256(b"\0".join(bytes(path) + b"\0" + path.read_bytes() for path in paths)).hexdigest()


def record(step: str) -> Path:
    return ENVIRONMENT / f"affray-{step}.txt"


def recall(step: str) -> str:
    return record(step).read_text(encoding="utf-8") if record(step).exists() else ""


def remember(step: str, state: str) -> None:
    record(step).write_text(state, encoding="utf-8")


def run_step(doing: str, arguments: list[str], hint: str) -> None:
    """Run the environment's Python, silently unless it fails. Standard output is left to the user's command."""
    print(f"{doing} ...", file=sys.stderr)
    done = subprocess.run([PYTHON, *arguments], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\nThat step failed. {hint}")


def hand_over(arguments: list[str]) -> int:
    """Become the environment's Python, as if it had been activated."""
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows cannot replace a process, and tells the child of Ctrl-C.
    return subprocess.call([PYTHON, *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot set up affray: {error}")
