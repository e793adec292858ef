import csv
import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.csv as arrow_csv
import pyarrow.parquet as pq
import pytest

import affray
from affray import AffrayError
from affray._batch.files import checkpoint, results_file
from affray._batch.statistics.chunks import Totals
from affray._batch.workers import base
from affray._version import SIGNATURE

FORMS = pytest.mark.parametrize("name", ["rows.csv", "rows.parquet", "rows"])
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX limits")
FIXTURES = Path(__file__).parents[1] / "results"


@pytest.fixture(autouse=True)
def small_commits(monkeypatch):
    monkeypatch.setattr(base, "LARGEST_CHUNK", 40)
    monkeypatch.setattr(results_file, "COMMIT_ROWS", 100)


def read(path):
    """Rows of text."""
    if path.suffix == ".csv":
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))
    rows = pq.read_table(path).to_pylist()
    return [{key: "" if cell is None else str(cell) for key, cell in row.items()} for row in rows]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def traces(folder):
    """What any write would change, even one that was undone or that wrote the same bytes."""
    paths = [folder, *folder.rglob("*")]
    if sys.platform == "win32":  # There a lock is a file, which changes its folder's date.
        paths = [path for path in paths if path.is_file()]
    return snapshot(folder), {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in paths}


@pytest.fixture
def become(monkeypatch):
    """Makes this another build."""

    def become(version=affray.__version__, signature=SIGNATURE):
        for module in (checkpoint, results_file):
            monkeypatch.setattr(module, "__version__", version)
            monkeypatch.setattr(module, "SIGNATURE", signature)

    return become


def interrupt_at(battles):
    def progress(done):
        if done >= battles:
            raise KeyboardInterrupt

    return progress


@FORMS
def test_each_row_is_its_battle(brawl, tmp_path, name):
    seed = 2**64 - 1
    result = affray.simulate(brawl, 250, seed=seed, out=tmp_path / name)
    rows = read(tmp_path / name)
    assert [int(row["battle"]) for row in rows] == list(range(250))
    assert sum(int(row["won_red"]) for row in rows) == result.teams["red"].wins
    for row in rows[::25]:
        battle = affray.Battle(brawl, seed, battle=int(row["battle"]))
        single = battle.run()
        hp = {team: sum(each.hp for each in battle.creatures() if each.team == team) for team in ("red", "blue")}
        assert (row["digest"], row["winner"], row["reason"]) == (single.digest, single.winner, single.reason)
        assert (int(row["fallen_red"]), int(row["hp_red"])) == (3 - single.survivors["red"], hp["red"])
        assert row["dead_red"] == row["went_down_red"] == row["fallen_red"] and row["dying_red"] == "0"
        assert float(row["margin_red"]) == pytest.approx((hp["red"] - hp["blue"]) / 36, abs=2e-6)
        assert (row["scenario"], row["seed"], row["affray"]) == ("Brawl", str(seed), affray.__version__)
    assert {path.name for path in tmp_path.iterdir()} <= {name, "rows.csv.json"}


@FORMS
def test_an_interrupted_run_resumes_with_its_own_seed(brawl, tmp_path, name):
    with pytest.raises(KeyboardInterrupt):
        affray.simulate(brawl, 700, out=tmp_path / name, progress=interrupt_at(250))
    result = affray.simulate(brawl, 700, out=tmp_path / name)
    whole = affray.simulate(brawl, 700, seed=result.seed, out=tmp_path / "whole" / name)
    assert 250 <= result.resumed < 700 and result == whole and (result.fell == whole.fell).all()
    assert read(tmp_path / name) == read(tmp_path / "whole" / name)


@FORMS
def test_a_finished_run_is_read_back_or_extended(brawl, tmp_path, name):
    first = affray.simulate(brawl, seed=1, target_error=0.07, out=tmp_path / name)
    again = affray.simulate(brawl, seed=1, target_error=0.07, out=tmp_path / name)
    assert again == first and again.resumed == first.battles == len(read(tmp_path / name))
    assert affray.simulate(brawl, 400, seed=1, out=tmp_path / name) == affray.simulate(brawl, 400, seed=1)
    assert len(read(tmp_path / name)) == 400


@FORMS
def test_a_sweep_resumes(brawl, tmp_path, name):
    axes = {"creatures.thug.hp": [5, 9], "weapons.cudgel.damage": [3, "1d8"]}
    with pytest.raises(KeyboardInterrupt):
        affray.sweep(brawl, axes, 120, seed=1, out=tmp_path / name, progress=interrupt_at(200))
    assert affray.sweep(brawl, axes, 120, seed=1, out=tmp_path / name) == affray.sweep(brawl, axes, 120, seed=1)
    keys = [(*(row[path] for path in axes), int(row["battle"])) for row in read(tmp_path / name)]
    assert keys == [(hp, damage, battle) for hp in "59" for damage in ("3", "1d8") for battle in range(120)]


def command(scenario, tmp_path, name, battles, prelude=""):
    (tmp_path / "scenario.json").write_text(json.dumps(scenario.to_dict()))
    code = (
        "import sys; from affray._batch.files import results_file; from affray._batch.workers import base\n"
        "from affray._cli import main\n"
        f"base.LARGEST_CHUNK = results_file.COMMIT_ROWS = 200; {prelude}\nsys.exit(main())"
    )
    words = ["simulate", tmp_path / "scenario.json", "-n", str(battles), "--seed", "1", "--out", tmp_path / name]
    return [sys.executable, "-c", code, *words]


@FORMS
def test_a_killed_run_resumes(wager, tmp_path, name, monkeypatch):
    process = subprocess.Popen(command(wager(), tmp_path, name, 10**9))
    try:
        while written(tmp_path) < 100_000:
            assert process.poll() is None
            time.sleep(0.01)
    finally:
        process.kill()
        process.wait()
    monkeypatch.undo()
    result = affray.simulate(wager(), 100_000, seed=1, out=tmp_path / name)
    assert result.resumed > 0 and result == affray.simulate(wager(), 100_000, seed=1)
    numbers = (arrow_csv.read_csv if name.endswith("csv") else pq.read_table)(tmp_path / name)["battle"]
    assert numbers.to_pylist() == list(range(100_000))


def written(folder):
    """The bytes of rows so far. Drafts come and go, and are left out."""
    return sum(path.stat().st_size for pattern in ("*.csv", "*/part-*") for path in folder.glob(pattern))


@POSIX
@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
def test_a_full_disk_keeps_the_finished_work(wager, tmp_path, name):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))"
    failed = subprocess.run(command(wager(), tmp_path, name, 6000, limit), capture_output=True, text=True)
    assert failed.returncode == 2 and "Traceback" not in failed.stderr
    result = affray.simulate(wager(), 6000, seed=1, out=tmp_path / name)
    assert f"It keeps {result.resumed:,} battles" in failed.stderr
    assert result == affray.simulate(wager(), 6000, seed=1) and len(read(tmp_path / name)) == 6000


def test_half_a_row_is_discarded(brawl, tmp_path):
    path = tmp_path / "rows.csv"
    with pytest.raises(KeyboardInterrupt):
        affray.simulate(brawl, 300, seed=1, out=path, progress=interrupt_at(100))
    path.write_bytes(path.read_bytes() + b"999,re")
    affray.simulate(brawl, 300, seed=1, out=path)
    assert [int(row["battle"]) for row in read(path)] == list(range(300))


@FORMS
def test_other_battles_are_never_mixed_in(brawl, tmp_path, name, monkeypatch):
    def refused(cause, scenario=brawl, battles=500, **arguments):
        with pytest.raises(AffrayError, match=cause):
            affray.simulate(scenario, battles, out=tmp_path / name, **arguments)
        assert snapshot(tmp_path) == before

    affray.simulate(brawl, 150, seed=1, out=tmp_path / name)
    before = snapshot(tmp_path)
    refused("a different scenario", brawl.with_changes({"creatures.thug.hp": 13}))
    refused("seed 1, not 2", seed=2)
    refused("no setup", setup=print)
    refused("already holds 150", battles=149)
    monkeypatch.setattr(checkpoint, "FORMAT", 0)
    refused("in format 2")


@pytest.mark.parametrize("name", ["mine.csv", "mine.parquet", "other.parquet", "folder", "mine.txt", "mine.csv/x.csv"])
def test_somebody_elses_file_is_left_alone(brawl, tmp_path, name):
    (tmp_path / "folder").mkdir()
    for each in ("mine.csv", "mine.parquet", "mine.txt", "folder/notes.txt"):
        (tmp_path / each).write_text("precious")
    pq.write_table(pa.table({"a": [1]}), tmp_path / "other.parquet")
    before = snapshot(tmp_path)
    with pytest.raises(AffrayError, match=name.replace("/", ".")):
        affray.simulate(brawl, 10, out=tmp_path / name)
    assert snapshot(tmp_path) == before


def test_damage_is_noticed(brawl, tmp_path):
    def refused(name, path, data, cause):
        original = path.read_bytes()
        path.unlink() if data is None else path.write_bytes(data(original))
        with pytest.raises(AffrayError, match=cause):
            affray.simulate(brawl, 600, seed=1, out=tmp_path / name)
        path.write_bytes(original)

    for name in ("rows.csv", "rows"):
        affray.simulate(brawl, 500, seed=1, out=tmp_path / name)
    rows, sidecar, parts = tmp_path / "rows.csv", tmp_path / "rows.csv.json", sorted((tmp_path / "rows").iterdir())
    refused("rows.csv", rows, lambda data: data.replace(b",red,", b",RED,"), "was changed")
    refused("rows.csv", rows, lambda data: data + b"my own note\n", "was changed")
    refused("rows.csv", sidecar, lambda data: data[:50], "damaged")
    refused("rows.csv", sidecar, lambda data: data.replace(b'"actions": ', b'"actions": 1'), "damaged")
    refused("rows", parts[1], None, "lost the part")
    refused("rows", parts[-1], lambda data: data[:-9], "damaged")


@FORMS
def test_two_runs_cannot_share_a_file(brawl, tmp_path, name):
    def intrude(_):
        with pytest.raises(AffrayError, match="another run"):
            affray.simulate(brawl, 50, seed=1, out=tmp_path / name)

    affray.simulate(brawl, 5, seed=1, out=tmp_path / name, progress=intrude)
    assert len(read(tmp_path / name)) == 5


def test_text_stays_text_in_csv(wager, tmp_path):
    scenario = wager(red="=1+1", blue='é, "b"', name="@SUM(A1)")
    affray.simulate(scenario, 50, seed=1, out=tmp_path / "rows.csv")
    rows = read(tmp_path / "rows.csv")
    assert {row["winner"] for row in rows} == {"'=1+1", 'é, "b"'}
    assert rows[0]["scenario"] == "'@SUM(A1)" and 'won_é, "b"' in rows[0]
    assert min(float(row['margin_é, "b"']) for row in rows) == -1


@FORMS
def test_another_version_with_the_same_signature_resumes(brawl, tmp_path, name, become):
    become("0.0.9")
    affray.simulate(brawl, 150, seed=1, out=tmp_path / name)
    become()
    result = affray.simulate(brawl, 400, out=tmp_path / name)
    assert result.resumed == 150 and result == affray.simulate(brawl, 400, seed=1)
    assert [row["affray"] for row in read(tmp_path / name)] == ["0.0.9"] * 150 + [affray.__version__] * 250


@FORMS
@pytest.mark.parametrize("was_cut_short", [False, True])
def test_a_file_with_another_signature_is_only_read(brawl, tmp_path, name, become, was_cut_short):
    """A run that is cut short leaves things to repair: half a row, parts to merge, a draft."""
    path = tmp_path / name
    become(signature="0" * 16)
    if was_cut_short:
        with pytest.raises(KeyboardInterrupt):
            affray.simulate(brawl, 250, seed=1, out=path, progress=interrupt_at(250))
        if name == "rows.csv":
            path.write_bytes(path.read_bytes() + b"250,re")
        else:
            (next(tmp_path.iterdir()) / f".part-{250:016}.parquet.draft").write_bytes(b"PAR1")
    else:
        affray.simulate(brawl, 250, seed=1, out=path)
    become()
    before = traces(tmp_path)
    for more in ({"battles": 251}, {"target_error": 0.01}):
        with pytest.raises(AffrayError, match=rf"signature 0{{16}}.*{SIGNATURE}.*ask for 250 battles.*another file"):
            affray.simulate(brawl, out=path, **more)
    for enough in ({"battles": 250}, {"target_error": 0.2}):
        with pytest.warns(UserWarning, match="does not play the same") as caught:
            result = affray.simulate(brawl, out=path, **enough)
        assert result.resumed == 250 and result == affray.simulate(brawl, 250, seed=1)
        assert [each.filename for each in caught] == [__file__]
    assert traces(tmp_path) == before


@FORMS
def test_a_sweep_with_another_signature_is_read_only_if_it_is_whole(brawl, tmp_path, name, become):
    axes, whole, half = {"creatures.thug.hp": [5, 9]}, tmp_path / "whole" / name, tmp_path / "half" / name
    become(signature="0" * 16)
    first = affray.sweep(brawl, axes, 120, seed=1, out=whole)
    with pytest.raises(KeyboardInterrupt):
        affray.sweep(brawl, axes, 120, seed=1, out=half, progress=interrupt_at(120))
    become()
    before = traces(tmp_path)
    with pytest.warns(UserWarning, match="does not play the same"):
        assert affray.sweep(brawl, axes, 120, out=whole) == first
    with pytest.raises(AffrayError, match="cannot add more; resume it with that affray"):
        affray.sweep(brawl, axes, 120, out=half)
    assert traces(tmp_path) == before


@pytest.fixture(params=["format-1.csv", "format-1.parquet"])
def released(request, tmp_path, monkeypatch):
    """The scenario and the path of a file of affray 0.1.0, which records no signature."""
    for path in FIXTURES.iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes())
    stored = json.loads((FIXTURES / "format-1.csv.json").read_text())["checkpoint"]
    monkeypatch.setattr(checkpoint, "_fingerprint", lambda _: stored["runs"][0]["scenario_crc"])
    return affray.Scenario.from_dict(stored["scenario"]), tmp_path / request.param


@pytest.mark.filterwarnings("ignore:.*does not play the same")
@pytest.mark.parametrize("name", ["format-2.csv", "format-2.parquet"])
def test_files_of_the_second_format_still_open(name, tmp_path, monkeypatch):
    for path in FIXTURES.glob("format-2.*"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    stored = json.loads((FIXTURES / "format-2.csv.json").read_text())["checkpoint"]
    monkeypatch.setattr(checkpoint, "_fingerprint", lambda _: stored["runs"][0]["scenario_crc"])
    result = affray.simulate(affray.Scenario.from_dict(stored["scenario"]), 10, out=tmp_path / name)
    assert result.resumed == 10
    assert result.teams["red"].losses.dead.counts == Counter(int(row["dead_red"]) for row in read(tmp_path / name))


@pytest.fixture
def before_losses(monkeypatch):
    """A context in which files are written as they were before losses were counted."""
    to_dict = Totals.to_dict

    def without_losses(totals):
        data = {key: value for key, value in to_dict(totals).items() if key not in ("losses", "places")}
        return data | {"sums": {key: value for key, value in data["sums"].items() if "all fell" not in key}}

    @contextmanager
    def context():
        with monkeypatch.context() as patch:
            patch.setattr(checkpoint, "FORMAT", 1)
            patch.setattr(Totals, "to_dict", without_losses)
            yield

    return context


@FORMS
def test_a_file_without_losses_gains_them_when_it_is_extended(brawl, tmp_path, name, before_losses):
    path, done = tmp_path / name, []
    with before_losses():
        affray.simulate(brawl, 150, seed=1, out=path)
    rows = read(path)
    with pytest.warns(UserWarning, match="did not count losses; to see them, ask for more battles"):
        only_read = affray.simulate(brawl, 150, out=path, progress=done.append)
    assert only_read.teams["red"].losses is None and not done
    with pytest.warns(UserWarning, match="played once more"):
        result = affray.simulate(brawl, 200, out=path, progress=done.append)
    assert result == affray.simulate(brawl, 200, seed=1) and (result.resumed, done[-1]) == (150, 200)
    assert read(path)[:150] == rows and list(read(path)[-1]) == list(rows[0]) and "dead_red" not in rows[0]
    assert affray.simulate(brawl, 200, out=path) == result


def test_a_report_of_a_file_without_losses_says_so(brawl, tmp_path, before_losses):
    with before_losses():
        affray.simulate(brawl, 20, seed=1, out=tmp_path / "rows.csv")
    with pytest.warns(UserWarning, match="did not count losses"):
        affray.write_report(tmp_path / "a.html", affray.simulate(brawl, 20, out=tmp_path / "rows.csv"))
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "did not count losses" in page and "Where creatures fell" in page and "a death" not in page


def test_a_sweep_without_losses_gains_them_when_it_is_resumed(brawl, tmp_path, before_losses):
    axes, path = {"creatures.thug.hp": [5, 9, 12]}, tmp_path / "rows.csv"
    with before_losses(), pytest.raises(KeyboardInterrupt):
        affray.sweep(brawl, axes, 120, seed=1, out=path, progress=interrupt_at(150))
    with pytest.warns(UserWarning, match="played once more"):
        assert affray.sweep(brawl, axes, 120, out=path) == affray.sweep(brawl, axes, 120, seed=1)


def test_losses_are_not_taken_from_battles_that_go_differently(brawl, tmp_path, before_losses):
    def setup(battle):
        battle.damage(battle.creature(0), amount)

    amount, options = 1, {"seed": 1, "out": tmp_path / "rows.csv", "setup": setup, "workers": 1}
    with before_losses():
        affray.simulate(brawl, 5, **options)
    amount = 11
    with pytest.warns(UserWarning, match="once more"), pytest.warns(UserWarning, match="went differently"):
        assert affray.simulate(brawl, 9, **options).teams["red"].losses is None


@pytest.mark.filterwarnings("ignore:.*(does not play the same|losses)")
def test_files_of_the_first_format_still_open(released):
    scenario, path = released
    before = snapshot(path.parent)
    result = affray.simulate(scenario, 10, out=path)
    assert result.resumed == 10 and snapshot(path.parent) == before
    assert result.teams["red"].wins == sum(row["winner"] == "red" for row in read(path)) > 0


@pytest.mark.filterwarnings("ignore:.*(does not play the same|losses)")
def test_a_file_of_the_first_release_opens_although_its_stock_entries_and_options_have_grown(tmp_path):
    for path in FIXTURES.glob("first-stock.*"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    beast = {"hp": 20, "body": "winged", "weapons": ["wing", "pincers", "claw"]}
    teams = {"red": {"units": {"beast": 1, "guard": 1}}, "blue": {"units": {"orc": 2}}}
    scenario = affray.Scenario.from_dict({"creatures": {"beast": beast}, "teams": teams, "objects": {"door": 1}})
    result = affray.simulate(scenario, 5, out=tmp_path / "first-stock.csv")
    assert {name: dict(kind.uses) for team in result.teams.values() for name, kind in team.kinds.items()} == {
        "beast": {"pincers": 2.0},
        "guard": {"spear": 2.6, "piercing_strike with spear": 2.6, "thrown spear": 0.6},
        "orc": {"battleaxe": 4.6, "tenacity with battleaxe": 1.0},
    }
    with pytest.raises(AffrayError, match="a different scenario"):
        affray.simulate(scenario.with_changes({"creatures.door.hp": 5}), 5, out=tmp_path / "first-stock.csv")


def test_a_file_from_before_doors_opened_and_barrels_gave_cover_is_known(tmp_path):
    teams = {"red": {"units": {"guard": 1}}, "blue": {"units": {"orc": 1}}}
    objects = {"door": 1, "barrel": 1, "barricade": 1}
    scenario = affray.Scenario(teams=teams, objects=objects, creatures={name: {"extends": name} for name in objects})
    gains = {"creatures.door.opens": False, "creatures.barrel.cover": 0, "creatures.barricade.cover": 0}
    path, notes = tmp_path / "rows.csv", tmp_path / "rows.csv.json"
    affray.simulate(scenario.with_changes(gains), 5, seed=1, out=path)
    with pytest.raises(AffrayError, match="a different scenario"):
        affray.simulate(scenario, 5, out=path)
    stored = json.loads(notes.read_text())
    del stored["checkpoint"]["stock"]
    notes.write_text(json.dumps(stored))
    assert affray.simulate(scenario, 5, out=path).resumed == 5
    with pytest.raises(AffrayError, match="a different scenario"):
        affray.simulate(scenario.with_changes({"creatures.door.blocks": False}), 5, out=path)


@pytest.mark.filterwarnings("ignore:.*losses")
def test_a_file_with_no_signature_has_that_of_the_first_release(released, become):
    scenario, path = released
    rows, before = read(path), traces(path.parent)
    become(signature="0" * 16)
    with pytest.raises(AffrayError, match=r"affray 0\.1\.0 \(signature bd4b12f9c02e652f\)"):
        affray.simulate(scenario, 20, out=path)
    assert traces(path.parent) == before
    become(signature="bd4b12f9c02e652f")
    assert affray.simulate(scenario, 20, out=path).resumed == 10
    assert read(path)[:10] == rows and len(read(path)) == 20


@pytest.mark.filterwarnings("ignore:.*losses")
def test_a_checkpoint_names_the_build_that_last_wrote_it(released, become):
    """affray 0.1.0 adds to any file whose checkpoint has its version."""
    scenario, path = released
    become(signature="bd4b12f9c02e652f")
    affray.simulate(scenario, 20, out=path)
    if path.suffix == ".csv":
        stored = json.loads(path.with_suffix(".csv.json").read_text())["checkpoint"]
    else:
        stored = json.loads(pq.read_metadata(path).metadata[b"affray"])
    assert (stored["format"], stored["signature"]) == (1, "bd4b12f9c02e652f")
    assert stored["affray"] == affray.__version__ != "0.1.0"
