"""That the benchmarks run, and that their sides do equal work. No time is asserted."""

import importlib
import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import affray
from affray import dice

ROOT = Path(__file__).parents[2]


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    return lambda name: importlib.import_module(f"benchmarks.{name}")


def test_every_group_runs_and_can_be_compared_with_itself(load, tmp_path, capsys):
    suite, file = load("__main__"), tmp_path / "first.json"
    assert suite.main(["--quick", "--json", str(file)]) == 0
    saved, out = json.loads(file.read_text(encoding="utf-8")), capsys.readouterr().out
    assert (saved["version"], list(saved["groups"])) == (1, list(suite.GROUPS))
    for name, figures in saved["groups"].items():
        assert f"## {name}" in out and figures
        assert all(bool(figure["samples"]) != bool(figure["skipped"]) for figure in figures)
    assert suite.main(["memory", "--quick", "--markdown", "--compare", str(file)]) == 0
    assert "bytes a creature | +0% (ranges overlap) |" in capsys.readouterr().out

    headlines = suite.headlines.speed_section(load("results").Results.load(file))
    assert all(f"| `{name}` |" in headlines for name in affray.bundled_scenarios())
    assert all(words in headlines for words in ("`search` AI", "`Fell`", "affray run duel", "on esper", "a table"))


def test_each_bundled_scenario_is_described(load):
    bundled = load("bundled")
    assert bundled.RULES.keys() == set(affray.bundled_scenarios())
    assert bundled.description("crypt", affray.load("crypt")).startswith("5 v 28, tactical v brute AI; ")


def test_sides_take_turns_and_ratios_are_paired(load):
    measuring, clock = load("measuring"), iter(range(1, 9))
    sides = {"a": clock.__next__, "b": clock.__next__, "c": measuring.Skipped("absent")}
    figures = measuring.Bench(quick=False).contest("work", "s", sides, [("a", "b"), ("a", "c")], repeats=3)
    assert {figure.side: figure.samples for figure in figures} == {
        "a": (3, 6, 7),
        "b": (4, 5, 8),
        "c": (),
        "a ÷ b": (3 / 4, 6 / 5, 7 / 8),
    }


def test_a_missing_peer_is_skipped_with_the_reason(load, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("CC", str(tmp_path / "absent"))
    monkeypatch.setitem(sys.modules, "d20", None)
    monkeypatch.setitem(sys.modules, "magent2.environments", None)
    monkeypatch.setitem(sys.modules, "tcod.map", None)
    assert load("__main__").main(["dice", "skirmish", "crowd", "battlefield", "--quick"]) == 0
    out = capsys.readouterr().out
    assert all(
        reason in out for reason in ("no C compiler", "pip install d20", "pip install magent2", "pip install tcod")
    )


def test_numpy_and_the_portable_path_roll_the_same_dice(load):
    theirs, generator, size = load("dice"), np.random.default_rng(1), 100_000
    sums, bursts = dice.roll("10d10", size, seed=7), dice.flotto(bonus=5, ac=15, damage="2d10", size=size, seed=7)
    assert (theirs.portable_rolls("10d10", size) == sums).all() and (theirs.portable_bursts(size) == bursts).all()
    for ours, numpy in (
        (sums, theirs.numpy_rolls(generator, 10, 10, size)),
        (sums, theirs.table_rolls(generator, 10, tuple(range(1, 11)), size)),
        (bursts, theirs.numpy_bursts(generator, size)),
        (bursts, theirs.table_bursts(generator, size)),
    ):
        assert (numpy.mean(), numpy.std()) == pytest.approx((ours.mean(), ours.std()), rel=0.015)


@pytest.mark.parametrize("peer", ["C", "esper"])
def test_the_peers_fight_as_long_as_the_engine(peer, load, tmp_path):
    skirmishes = load("skirmishes")
    player = skirmishes.bare_c(tmp_path) if peer == "C" else skirmishes.on_esper
    if not callable(player):
        pytest.skip(player.reason)
    ours, theirs = skirmishes.engine(load("measuring").scenario("skirmish"), 300), player(300)
    assert (theirs.rounds, theirs.actions) == pytest.approx((ours.rounds, ours.actions), rel=0.1)


@pytest.mark.parametrize("layout", ["open", "pillars", "rooms"])
def test_tcod_sees_nearly_the_same_cells(layout, load):
    pytest.importorskip("tcod")
    battlefield = load("battlefield")
    walls = battlefield.walls_of(layout, 100)
    [post] = battlefield.posts_for(walls, 1)
    ours, theirs = battlefield.lookouts(walls, post).visible("lookouts"), battlefield.tcod_visible(~walls, post)
    assert (ours & theirs).sum() > 0.85 * (ours | theirs).sum()


def test_the_manual_is_rewritten_between_its_markers(load, monkeypatch, tmp_path):
    suite = load("__main__")
    page = Path(shutil.copy(suite.MANUAL, tmp_path))
    before = page.read_text(encoding="utf-8")
    monkeypatch.setattr(suite, "MANUAL", page)
    monkeypatch.setattr(suite, "Bench", lambda quick: load("measuring").Bench(quick=True))
    for _ in range(2):
        assert suite.main(["memory", "--update-docs"]) == 0
    after = page.read_text(encoding="utf-8")
    assert after.count("| marching | 200 |") == 1
    blank = dict.fromkeys(["machine", *suite.GROUPS], "")
    assert suite.tables.with_sections(after, blank) == suite.tables.with_sections(before, blank)


def test_the_readme_is_rewritten_only_when_all_its_groups_are_run(load, monkeypatch, tmp_path, capsys):
    suite = load("__main__")
    before = suite.README.read_text(encoding="utf-8")
    for page in ("README", "MANUAL"):
        monkeypatch.setattr(suite, page, Path(shutil.copy(getattr(suite, page), tmp_path)))
    monkeypatch.setattr(suite, "Bench", lambda quick: load("measuring").Bench(quick=True))
    monkeypatch.setattr(suite.headlines, "GROUPS", ("memory", "workers"))
    monkeypatch.setattr(suite.headlines, "speed_section", lambda _: "Fast.")
    assert suite.main(["memory", "--update-docs"]) == 0
    assert suite.README.read_text(encoding="utf-8") == before and "README is left" in capsys.readouterr().out
    assert suite.main(["memory", "workers", "--update-docs"]) == 0
    assert "<!-- speed -->\n\nFast.\n\n<!-- /speed -->" in suite.README.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "earlier", "cause"),
    [
        (["dise"], "", "there is no group 'dise'"),
        (["--quick", "--update-docs"], "", "mean nothing"),
        (["--json", "absent/a.json"], "", "cannot write"),
        (["--compare", "absent.json"], "", "absent.json"),
        (["--compare", "a.json"], "[1]", "does not hold results"),
        (["--compare", "a.json"], '{"format": "affray benchmarks", "version": 2}', "version 2"),
        (
            ["--compare", "a.json"],
            '{"format": "affray benchmarks", "version": 1, "machine": {}, "quick": true, "groups": {}}',
            "only with another",
        ),
    ],
)
def test_bad_arguments_are_refused_before_any_measuring(words, earlier, cause, load, monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.json").write_text(earlier, encoding="utf-8")
    assert load("__main__").main(words) == 2
    out, err = capsys.readouterr()
    assert cause in err and not out


def test_results_of_format_1_can_still_be_compared(load, capsys):
    stored = Path(__file__).parent / "fixtures" / "format1.json"
    assert load("results").Results.load(stored).groups["memory"][0].samples
    assert load("__main__").main(["memory", "--quick", "--markdown", "--compare", str(stored)]) == 0
    assert "%" in capsys.readouterr().out
