"""The examples run, and say what they should."""

import runpy
from pathlib import Path

import esper
import pytest

import affray

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def own_world():
    outer = esper.current_world
    esper.switch_world("example")
    yield
    esper.switch_world(outer)
    esper.delete_world("example")


def load(name):
    return runpy.run_path(ROOT / "examples" / f"{name}.py")


@pytest.mark.parametrize(
    ("name", "words"),
    [("first_battle", " proficiency "), ("morale", "flees the field"), ("custom_technique", "the condition Numbed")],
)
def test_an_example_shows_its_point(name, words, capsys):
    load(name)
    assert words in capsys.readouterr().out


def test_the_search_player_finishes_a_battle():
    battle = affray.Battle(affray.load("duel"), 1)
    battle.set_ai("red", affray.Bot(load("monte_carlo_player")["choose"]))
    assert battle.run().rounds > 0


def test_the_hero_obeys_the_mouse(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame = pytest.importorskip("pygame")
    main = load("pygame_hero")["main"]
    clicked = []

    def draw_then_click(screen, font, battle, log, draw=main.__globals__["draw"]):
        draw(screen, font, battle, log)
        if clicked:
            clicked.extend(log)
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        elif battle.decision:
            clicked.append(min(battle.reachable("Mira")))
            for x, y in ((7, 0), clicked[0]):
                pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(x * 56 + 9, y * 56 + 9), button=1))

    main.__globals__.update(draw=draw_then_click, MILLISECONDS_A_TICK=0)
    battle = main()
    assert battle.creature("Mira").cell == clicked[0]
    assert "Mira cannot move to (7, 0): there is no room for it there" in clicked
