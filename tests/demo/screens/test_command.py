import sys

import pygame
import pytest
from PIL import Image

import affray
from affray._cli import main
from affray.demo.screens.window import Window

SMALL = ["--size", "640x480", "--seconds", "0.5"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    battle = affray.Battle(affray.load("duel"), 1, record=True)
    battle.tick()
    battle.save("fight.save")
    battle.run()
    battle.replay().save("fight.replay")
    (tmp_path / "cut.save").write_bytes((tmp_path / "fight.save").read_bytes()[:-9])
    return tmp_path


@pytest.fixture
def opened(monkeypatch):
    """Runs a command line whose window is closed at once, and gives the battle screen that was in it."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    screens, run = [], Window.run

    def close_at_once(window):
        screens.append(window.screen)
        if window.screen:
            window.screen.paused = True
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        run(window)

    def open_screen(*words):
        assert main(["play", *words]) == 0
        return screens.pop()

    monkeypatch.setattr(Window, "run", close_at_once)
    return open_screen


def test_it_opens_the_menu_a_batchs_battle_a_save_and_a_replay(opened):
    assert opened() is None
    seventh = affray.Battle(affray.load("ford"), 3, battle=7).run()
    assert opened("ford", "--seed", "3", "--battle", "7").playback.battle.run() == seventh
    saved = opened("fight.save", "--team", "Blue").playback.battle
    assert saved.round == 1 and [team.ai == "human" for team in saved.teams] == [False, True]
    assert opened("fight.replay", "--round", "99").playback.ending is not None


@pytest.mark.parametrize("source", [["duel", "--seed", "1"], ["fight.save"], ["fight.replay"], ["army", "--seed", "1"]])
def test_a_gif_moves_and_is_the_same_each_time(source, folder):
    for name in ("a.gif", "b.GIF"):
        assert main(["play", *source, "--record", name, *SMALL]) == 0
    assert (folder / "a.gif").read_bytes() == (folder / "b.GIF").read_bytes()
    with Image.open("a.gif") as picture:
        assert picture.size == (640, 480) and picture.n_frames > 1


def test_a_png_needs_no_pillow_and_no_human(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "PIL", None)
        assert main(["play", "duel", "--set", "teams.red.ai=human", "--round", "2", "--record", "a.png", *SMALL]) == 0
    with Image.open("a.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (640, 480))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--record a.png", "--record needs a scenario"),
        ("duel --record a.jpg", "a .png or a .gif"),
        ("duel --record nowhere/a.png", "there is no folder"),
        ("duel --record a.gif --seconds 9000", "make it shorter or smaller"),
        ("duel --record a.gif --team red", "--team cannot go with --record"),
        ("duel --battle 3", "needs the --seed"),
        ("duel --team rde", 'did you mean "red"'),
        ("duel --size 10x10", "expected a size"),
        ("duel --speed nan", "expected a number"),
        ("fight.save --seed 2", "--seed cannot change a save"),
        ("fight.replay --team red", "cannot take part in a replay"),
        ("cut.save", "damaged"),
        ("gone.replay", "No such file"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(words, message, capsys, folder):
    before = set(folder.iterdir())
    assert main(["play", *words.split()]) == 2
    assert message in capsys.readouterr().err and set(folder.iterdir()) == before


def test_without_pygame_it_names_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygame", None)
    assert main(["play"]) == 2
    assert "[demo]" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_without_a_display_it_offers_a_recording(monkeypatch, capsys):
    pygame.display.quit()
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    assert main(["play", "duel"]) == 2
    assert "--record" in capsys.readouterr().err


def test_setup_and_ai_reach_a_scenario_a_save_and_the_next_battle(opened, folder):
    (folder / "mine.py").write_text("def setup(battle):\n    battle.data['mine'] = battle.number\n")
    assert opened("fight.save", "--setup", "mine.py:setup").battle.data == {"mine": 0}
    battle = opened("duel", "--setup", "mine.py:setup", "--team", "red", "--ai", "blue=search:8").battle
    assert battle.data == {"mine": 0} and [team.ai for team in battle.teams] == ["human", "search:8"]
    window = Window(setup=lambda battle: battle.data.update(mine=battle.number))
    battle.end()
    screen = window.open(battle)
    window.frame(9)
    screen.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_r))
    assert window.screen.battle.data == {"mine": 1}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("duel --setup mine.py", "name the function too, as in mine.py:setup"),
        ("duel --setup gone.py:setup", "cannot load gone.py"),
        ("duel --setup mine.py:fial", 'did you mean "fail"'),
        ("duel --setup mine.py:NUMBER", "must be a function"),
        ("duel --setup mine.py:fail", "mine.py:fail raised ZeroDivisionError"),
        ("fight.replay --setup mine.py:fail", "--setup cannot take part in a replay"),
        ("duel --ai search", "TEAM=AI"),
        ("duel --ai red=mine.py:policy", "is a policy"),
    ],
)
def test_a_bad_setup_or_ai_is_refused(words, message, capsys, folder):
    (folder / "mine.py").write_text("NUMBER = 1\ndef fail(battle): 1 / 0\ndef policy(seen, masks, rng): pass\n")
    assert main(["play", *words.split(), "--record", "a.png"]) == 2
    assert message in capsys.readouterr().err
