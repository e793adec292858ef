"""Build the sdist, and a wheel from it; check what the wheel holds, and use it as a stranger would."""

import json
import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("affray", "fastcore", "ecs", "systems", "demo")
NOT_SHIPPED = {".pxd", ".pxi", ".h", ".pyc", ".so", ".pyd"}
FIRST_BATTLE = "import affray, affray.ecs; affray.Battle(affray.load('duel')).run()"


def run(*command: str | Path, folder: Path, status: int = 0) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != status:
        sys.exit(f"{done.stdout}{done.stderr}\n{command} exited with {done.returncode}, not {status}")
    return done


def check_contents(wheel: Path) -> None:
    """It holds each module and data file of the five folders, under `affray`, and nothing else."""
    expected = {
        ("" if folder == "affray" else "affray/") + path.relative_to(ROOT).as_posix()
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and path.suffix not in NOT_SHIPPED
    }
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/" not in name]
    found = {name.partition(".")[0] + ".pyx" if name.endswith((".so", ".pyd")) else name for name in names}
    if found != expected:
        sys.exit(f"the wheel lacks {sorted(expected - found)}, and should not hold {sorted(found - expected)}")


def check_use(wheel: Path, work: Path) -> None:
    """It works with no extras: from a game with packages named like ours, beside fast.ai's, in the checkout."""
    venv.create(work / "environment", with_pip=True)
    programs = work / "environment" / ("Scripts" if os.name == "nt" else "bin")
    game = work / "game"
    for name in FOLDERS[1:]:
        (game / name).mkdir(parents=True)
        (game / name / "__init__.py").write_text("raise ImportError('the package of the game')\n")
    run(programs / "python", "-m", "pip", "install", wheel, folder=game)
    run(programs / "affray", "run", "duel", folder=game)
    answer = run(programs / "python", "-m", "affray", "simulate", "duel", "-n", "100", "--json", folder=game).stdout
    if json.loads(answer)["battles"] != 100:
        sys.exit(f"a wrong answer from the installed wheel: {answer}")
    refusal = run(programs / "affray", "play", "duel", folder=game, status=2).stderr
    if "[demo]" not in refusal:
        sys.exit(f"the missing extra is not named: {refusal}")
    run(programs / "python", "-m", "pip", "install", "fastcore", folder=work)
    run(programs / "python", "-c", f"import fastcore.basics; {FIRST_BATTLE}", folder=work)
    run(programs / "python", "-c", FIRST_BATTLE, folder=ROOT)  # Here the folder `affray` shadows the installed one.
    run(programs / "python", "-m", "affray", "run", "duel", folder=ROOT)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        run(sys.executable, "-m", "build", "--outdir", work, ROOT, folder=work)
        (wheel,) = work.glob("*.whl")
        check_contents(wheel)
        check_use(wheel, work)
        print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB, installs only affray, and works")


if __name__ == "__main__":
    main()
