import io
import json
import os
import shlex
import subprocess
import sys
import types
import warnings
from argparse import ArgumentParser, ArgumentTypeError
from importlib import import_module

import pytest

import affray
from affray import _cli
from affray._cli import main, progress
from affray._cli.arguments import add_scenario, add_seed, load_scenario, whole
from affray._cli.histogram import print_histogram
from affray._cli.terminal import print_json, print_table, say


@pytest.fixture
def run_as_command(monkeypatch):
    def run(execute, *words):
        module = types.SimpleNamespace(__doc__="", EXAMPLES=(), configure=add_seed, execute=execute)
        monkeypatch.setitem(sys.modules, "affray._cli.probe", module)
        monkeypatch.setitem(_cli.COMMANDS, "probe", "")
        return main(["probe", *words])

    return run


@pytest.mark.parametrize("words", [[], ["--help"], ["help"]])
def test_help_lists_the_commands(words, capsys):
    assert main(words) == 0
    shown = capsys.readouterr().out
    assert all(f"\n  {name} " in shown for name in _cli.COMMANDS)


@pytest.mark.parametrize("name", _cli.COMMANDS)
def test_each_command_shows_examples_that_it_accepts(name, capsys):
    assert main([name, "--help"]) == 0
    assert f"\n  affray {name}" in capsys.readouterr().out.partition("examples:")[2]
    command = import_module(f"affray._cli.{name}")
    parser = _cli._Parser(name, "", ())
    command.configure(parser)
    for words in (shlex.split(example, comments=True) for example in command.EXAMPLES):
        if words[:2] == ["affray", name] and not {">", "|"} & set(words):
            parser.parse_intermixed_args(words[2:])


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"affray {affray.__version__}\n"


@pytest.mark.parametrize(("words", "message"), [(["rol"], "mean 'roll'"), (["--json", "roll"], "comes first")])
def test_a_missing_command_is_explained(words, message, capsys):
    assert main(words) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (affray.AffrayError("no \x1b[2J team"), 2, "affray: error: no \\x1b[2J team\n"),
        (FileNotFoundError(2, "No such file", "a.toml"), 2, "affray: error: a.toml: No such file\n"),
        (MemoryError(), 2, "affray: error: there is not enough memory\n"),
        (KeyboardInterrupt(), 130, "affray: interrupted\n"),
        (BrokenPipeError(), 141, ""),
    ],
)
def test_failures_have_no_traceback(error, status, message, run_as_command, capsys):
    def fail(_):
        raise error

    assert run_as_command(fail) == status
    assert capsys.readouterr() == ("", message)


def test_warnings_are_one_plain_line(run_as_command, capsys):
    assert run_as_command(lambda _: warnings.warn("a likely slip", stacklevel=1)) == 0
    assert capsys.readouterr() == ("", "warning: a likely slip\n")


def test_a_seed_is_taken_or_drawn(run_as_command):
    seeds = []
    for words in (["--seed", str(2**64 - 1)], [], []):
        run_as_command(lambda arguments: seeds.append(arguments.seed), *words)
    assert seeds[0] == 2**64 - 1
    assert seeds[1] != seeds[2]
    assert run_as_command(print, "--seed", "-1") == run_as_command(print, "--seed", str(2**64)) == 2


def test_a_scenario_loads_with_its_overrides_and_warnings(tmp_path, capsys):
    path = tmp_path / "slip.toml"
    path.write_text("[creatures.guard]\nhp = 9\n[teams.a]\nunits = { guard = 1 }\n[teams.b]\nunits = { guard = 1 }\n")
    parser = ArgumentParser()
    add_scenario(parser)
    scenario = load_scenario(parser.parse_args([str(path), "--set", "creatures.guard.strength=19"]))
    assert scenario.creatures["guard"].strength == 19
    shown = capsys.readouterr()
    assert not shown.out
    assert shown.err.startswith("warning: ")
    assert "strength" in shown.err


def test_whole_numbers_as_typed():
    assert {whole(1)(text) for text in ("100000", "100_000", "100,000", "1e5")} == {100_000}
    for text in ("0", "1.5", "1,5", "nan", "inf", "1e999999999", "", "ten"):
        with pytest.raises(ArgumentTypeError, match="whole number from 1"):
            whole(1)(text)


def test_a_narrow_encoding_gets_stand_ins(run_as_command, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", newline=""))
    assert run_as_command(lambda _: say("−2 × 鬼")) == 0
    assert sys.stdout.buffer.getvalue() == b"-2 x \\u9b3c\n"


def test_tables_align_and_keep_text_as_text(capsys):
    print_table([("[bold]", 1), ("鬼", 100), ("a\nb\x07", 2)])
    assert capsys.readouterr().out.splitlines() == ["[bold]      1", "鬼        100", "a\\nb\\x07    2"]


def test_json_is_strict(capsys):
    print_json({"rate": float("nan"), "name": "é\x1b"})
    assert json.loads(capsys.readouterr().out) == {"rate": None, "name": "é\x1b"}


def test_a_wide_histogram_is_grouped_and_loses_nothing(capsys):
    print_histogram(dict.fromkeys(range(1, 101), 0.01), "total")
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:]]
    assert [row[:4] for row in rows] == [[str(low), "to", str(low + 4), "5.00%"] for low in range(1, 101, 5)]
    assert (rows[0][4], rows[-1][4]) == ("100.00%", "5.00%")


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_is_drawn_only_on_a_terminal(terminal, monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress_bar("[bold]", 2000) as report:
        report(1500)
    drawn = screen.getvalue()
    assert ("[bold]" in drawn and "1,500 of 2,000" in drawn) if terminal else not drawn


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "affray", "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
