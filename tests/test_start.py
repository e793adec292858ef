"""What start.py decides to install and compile. The real thing, from nothing, is the first step of .ci/run."""

import importlib.util
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def start(tmp_path, monkeypatch):
    """The script in a folder of its own, with a `launch` that returns the steps which it would run."""
    for name in ("start.py", "setup.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for name in (".venv", "fastcore"):
        (tmp_path / name).mkdir()
    (tmp_path / "fastcore" / "kernel.pyx").touch()
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    monkeypatch.chdir(tmp_path)

    def launch(*words):
        steps = []

        def run_step(doing, arguments, hint):
            steps.append(" ".join(arguments))
            if doing.startswith("Compiling"):
                (tmp_path / "fastcore" / "kernel.so").touch()

        script.create_environment = lambda: None
        script.run_step = run_step
        script.hand_over = lambda arguments: steps.append(" ".join(arguments))
        script.main(list(words))
        return steps

    script.launch = launch
    return script


def test_only_what_changed_is_done_again(start, tmp_path):
    libraries, package, command = start.launch()
    assert "numpy" in libraries
    assert package.endswith("--editable .")
    assert command.endswith("-m affray run duel")
    assert start.launch() == [command]
    (tmp_path / "fastcore" / "kernel.pyx").write_text("# changed")
    assert start.launch() == ["setup.py build_ext --inplace", command]
    (tmp_path / "fastcore" / "kernel.so").unlink()
    assert start.launch() == ["setup.py build_ext --inplace", command]
    (tmp_path / "setup.py").write_text("# changed")
    assert start.launch() == [package, command]


def test_extras_follow_the_command(start):
    assert "pygame" not in start.launch("run", "duel")[0]
    assert "matplotlib" in start.launch("simulate", "duel", "--report=duel.html")[0]
    assert "pettingzoo" in start.launch("--with", "rl", "python", "learn.py")[0]
    libraries, command = start.launch("test", "-x")
    assert "pygame" in libraries
    assert "affray" not in libraries
    assert command.startswith("-m pytest ") and command.endswith(" -x")
    with pytest.raises(SystemExit, match="no extra 'dmeo'"):
        start.launch("--with", "dmeo")


def test_a_python_without_ensurepip_is_explained(start, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match="python3-venv"):
        start.create_environment()


def test_the_benchmarks_are_found_from_any_folder(start, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "mine")
    assert start.launch("benchmarks", "dice", "--quick")[-1] == "-P -m benchmarks dice --quick"
    assert start.os.environ["PYTHONPATH"].split(start.os.pathsep) == [str(tmp_path), "mine"]
