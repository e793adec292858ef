"""The board in somebody else's loop."""

import gc
import threading

import esper
import numpy as np
import pygame
import pytest
from PIL import Image
from pygame.event import Event

import affray
from affray import Action, events
from affray.demo import View, play, render

MAGENTA = (255, 0, 255)
PLACE = pygame.Rect(60, 40, 700, 460)


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    surface = pygame.Surface((800, 540))
    surface.fill(MAGENTA)
    yield surface
    pygame.display.quit()


def rest(view):
    for _ in range(2000):
        view.update(1)
        if not view.busy and (view.battle.decision or view.battle.is_over or view.paused):
            return
    raise AssertionError("the view never came to rest")


def click(view, cell):
    kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    return [view.handle(Event(kind, pos=view.pixel_of(cell), button=1)) for kind in kinds]


def colour_at(view, screen, cell):
    view.draw(screen)
    return tuple(screen.get_at(view.pixel_of(cell)))[:3]


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_it_keeps_to_its_rect_and_its_cells_and_pixels_agree(screen, arena, grid):
    view = View(affray.Battle(arena(rules={"grid": grid}), 1, humans="us"), PLACE)
    rest(view)
    view.handle(Event(pygame.MOUSEMOTION, pos=view.pixel_of((13, 7))))
    view.draw(screen)
    untouched = (pygame.surfarray.array3d(screen) == MAGENTA).all(axis=-1)
    assert untouched.sum() == 800 * 540 - 700 * 460 and not untouched[60:760, 40:500].any()
    assert all(view.cell_at(view.pixel_of((x, y))) == (x, y) for x in range(14) for y in range(8))
    assert view.cell_at((5, 5)) is None
    view.cell_size = 100
    view.centre_on((9, 2))
    assert view.pixel_of((10, 2))[0] - view.pixel_of((9, 2))[0] == 100 and view.pixel_of((9, 2))[0] == PLACE.centerx


@pytest.mark.parametrize("rect", [(-300, -200, 700, 400), (0, 0, 1, 1), (700, 500, 900, 30), (0, 0, 50, 400)])
@pytest.mark.parametrize("name", ["breach", "army"])
def test_any_rect_can_be_drawn_on_any_surface(screen, name, rect):
    battle = affray.Battle(name, 1, humans=["squad"] * (name == "breach"))
    view, shallow = View(battle, rect), pygame.Surface((800, 540), depth=16)
    view.update(0.2)
    view.draw(shallow, under=lambda surface: None)
    assert any(shallow.get_at(view.rect.clip(shallow.get_rect()).topleft)[:3])


@pytest.mark.parametrize("orders", [True, False])
def test_a_click_is_an_order_only_if_that_is_wanted(screen, arena, orders):
    battle = affray.Battle(arena(foe_at=(12, 3)), 1, humans="us")
    view = View(battle, PLACE, orders=orders)
    rest(view)
    click(view, (4, 4))
    assert battle.creature(0).cell == ((4, 4) if orders else (2, 3))
    assert not view.handle(Event(pygame.MOUSEBUTTONDOWN, pos=(5, 5), button=1))
    assert not view.handle(Event(pygame.KEYDOWN, key=pygame.K_LEFT))
    rest(view)
    assert view.handle(Event(pygame.KEYDOWN, key=pygame.K_RETURN)) == orders


def test_orders_that_the_game_has_outdated_are_not_given(screen, arena):
    battle = affray.Battle(arena(), 1, humans="us")
    view = View(battle, PLACE)
    rest(view)
    view.draw(screen)
    battle.act(0, Action.end_turn())
    digest = battle.digest
    assert not view.handle(Event(pygame.KEYDOWN, key=pygame.K_d)) and battle.digest == digest


def test_it_plays_the_same_battle_and_leaves_the_games_events_and_undo_alone(screen):
    battle, alone = (affray.Battle("duel", 1, events=True) for _ in range(2))
    rest(View(battle, PLACE))
    assert battle.result == alone.run() and battle.drain() == alone.drain() and not battle.can_undo


def test_paused_it_shows_what_the_game_does_and_ticks_nothing(screen, arena):
    battle = affray.Battle(arena(), 1)
    view = View(battle, PLACE)
    view.paused, bare = True, colour_at(view, screen, (9, 5))
    battle.spawn("ogre", "them", (9, 5))
    assert view.busy
    rest(view)
    assert battle.round == 0 and colour_at(view, screen, (9, 5)) != bare


def test_a_view_that_is_dropped_or_closed_stops_listening(screen, arena):
    battle = affray.Battle(arena(), 1)
    closed = View(battle, PLACE)
    closed.close()
    View(battle, PLACE)
    gc.collect()
    battle.tick()
    assert battle._feed is None


def test_the_games_things_lie_over_the_ground_and_under_the_creatures(screen, arena):
    view = View(affray.Battle(arena(), 1), PLACE)
    token = colour_at(view, screen, (2, 3))
    view.draw(screen, under=lambda surface: surface.fill((0, 255, 0)))
    assert [screen.get_at(view.pixel_of(cell))[:3] for cell in ((8, 1), (2, 3))] == [(0, 255, 0), token]
    assert screen.get_at((5, 5))[:3] == MAGENTA and screen.get_clip() == screen.get_rect()


@pytest.mark.parametrize("crowd", [0, 200])
def test_fog_hides_what_the_players_side_cannot_see(screen, crowd):
    def picture(lair, **options):
        teams = {
            "us": {"units": {"guard": [[0, 0]]}, "ai": "human"},
            "them": {"units": {"ogre": [lair], "goblin": 1 + crowd}, "deploy": [8, 8, 22, 12]},
        }
        table = {"rules": {"fog": True}, "map": {"rows": ["....#".ljust(30, ".")] * 20}, "teams": teams}
        view = View(affray.Battle(affray.Scenario.from_dict(table), 1), PLACE, **options)
        view.draw(screen)
        return pygame.surfarray.array3d(screen), [sum(colour_at(view, screen, (x, 7))) for x in (3, 6)]

    (here, (lit, dark)), (there, _) = picture([10, 2]), picture([20, 4])
    assert np.array_equal(here, there) and dark < 0.6 * lit
    assert not np.array_equal(picture([10, 2], team="them")[0], picture([20, 4], team="them")[0])


def sprite_file(path, size=(16, 16)):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", size, MAGENTA).save(path)


def test_a_sprite_is_found_from_the_file_that_defines_it_and_outlasts_a_save(screen, tmp_path, monkeypatch):
    sprite_file(tmp_path / "lib" / "hero.png", (400, 300))
    (tmp_path / "lib" / "kinds.toml").write_text('[creatures.base]\nhp = 9\nsprite = "hero.png"')
    (tmp_path / "lib" / "more.csv").write_text("name,hp,sprite\nimp,5,..\\lib\\hero.png\n")
    (tmp_path / "fight.toml").write_text(
        'include = ["lib/kinds.toml", "lib/more.csv"]\ncreatures.hero.extends = "base"\n'
        "teams.us.units.hero = [[1, 1]]\nteams.them.units.imp = [[5, 5]]"
    )
    monkeypatch.chdir(tmp_path)
    affray.Battle("fight.toml", 1).save(tmp_path / "fight.save")
    monkeypatch.chdir(tmp_path.parent)
    battle = affray.Battle.load(tmp_path / "fight.save")
    view = View(battle, PLACE)
    for cell in ((1, 1), (5, 5)):
        assert colour_at(view, screen, cell) == pytest.approx(MAGENTA, abs=4)
    assert render(battle)[48, 48].tolist() == pytest.approx(MAGENTA, abs=4)


@pytest.mark.parametrize("fault", ["missing", "folder", "broken", "cut", "huge"])
def test_a_bad_sprite_gives_one_warning_and_the_usual_token(screen, arena, tmp_path, fault):
    path = tmp_path / "hero.png"
    if fault == "folder":
        path.mkdir()
    elif fault != "missing":
        sprite_file(path, (5000, 2) if fault == "huge" else (64, 64))
        path.write_bytes({"broken": b"not an image", "cut": path.read_bytes()[:60]}.get(fault, path.read_bytes()))
    usual = colour_at(View(affray.Battle(arena(), 1), PLACE), screen, (2, 3))
    view = View(affray.Battle(arena({"sprite": str(path)}), 1), PLACE)
    with pytest.warns(UserWarning, match="hero.png.* the usual token") as caught:
        assert [colour_at(view, screen, (2, 3)) for _ in range(2)] == [usual, usual]
    assert len(caught) == 1


def test_a_search_runs_beside_the_frames(screen):
    battle, alone = (affray.Battle("duel", 1) for _ in range(2))
    for each in (battle, alone):
        each.set_ai("red", "search:2000")
    view, threads = View(battle, PLACE), set()
    view.speed = 50
    while not battle.is_over:
        view.update(1 / 60)
        threads |= {thread.name for thread in threading.enumerate()}
    assert "affray search" in threads and battle.result == alone.run()


def test_play_runs_the_games_processors_and_rules_until_the_window_closes(screen):
    battle, calls = affray.Battle("duel", 1), set()

    class Counting(esper.Processor):
        def process(self, battle):
            calls.add("processor")

    with battle.world():
        esper.add_processor(Counting())
    battle.on("attack_roll")(lambda moment: calls.add("rule"))
    battle.subscribe(lambda event: pygame.event.post(Event(pygame.QUIT)), events.BattleEnded)
    play(battle, size=(900, 600), speed=300)
    assert battle.is_over and calls == {"processor", "rule"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda view: View("duel", PLACE), "a Battle or a Replay"),
        (lambda view: View(view.battle, "wide"), "a rect is"),
        (lambda view: View(view.battle, (0, 0, 0, 9)), "each side"),
        (lambda view: View(view.battle, PLACE, team="rde"), 'did you mean "red"'),
        (lambda view: view.update(float("nan")), "the seconds"),
        (lambda view: view.update(-1), "the seconds"),
        (lambda view: view.draw(None), "pygame Surface"),
        (lambda view: view.pixel_of((1.5, 2)), "a cell is"),
        (lambda view: view.cell_at((float("inf"), 2)), "a pixel is"),
        (lambda view: setattr(view, "speed", 0), "a speed"),
        (lambda view: play(view.battle, size=(0, 0)), "a size is"),
    ],
)
def test_bad_input_is_refused(screen, call, message):
    with pytest.raises(affray.AffrayError, match=message):
        call(View(affray.Battle("duel", 1), PLACE))


def test_a_closed_view_stays_closed(screen, arena):
    battle = affray.Battle(arena(rules={"fog": True}), 1)
    view = View(battle, PLACE)
    view.close()
    battle.set_ai("us", "human")
    view.paused = False
    view.update(1)
    view.draw(screen)
    assert not view.handle(Event(pygame.KEYDOWN, key=pygame.K_RETURN)) and battle._feed is None and battle.round == 0


def test_rounds_in_which_nothing_happens_do_not_race_by(screen, arena):
    teams = {"us": {"units": {"hero": 1}}, "them": {}}
    view = View(affray.Battle(arena(teams=teams, rules={"victory": "host"}), 1), PLACE)
    for _ in range(60):
        view.update(1 / 60)
    assert 2 <= view.battle.round <= 6


def test_a_running_army_shows_a_change_of_terrain(screen):
    teams = {name: {"units": {"guard": 80}, "deploy": [x, 0, 8, 12]} for name, x in (("us", 0), ("them", 22))}
    battle = affray.Battle(affray.Scenario.from_dict({"map": {"width": 30, "height": 20}, "teams": teams}), 1)
    view = View(battle, PLACE)
    view.update(0.02)
    before = colour_at(view, screen, (15, 19))
    battle.set_terrain((15, 19), "wall")
    view.update(0.02)
    assert colour_at(view, screen, (15, 19)) != before


def test_a_sprite_that_fills_its_cell_still_shows_its_team(screen, arena, tmp_path):
    sprite_file(path := tmp_path / "both.png")
    view = View(affray.Battle(arena({"sprite": str(path)}, {"sprite": str(path)}, foe_at=(9, 3)), 1), PLACE)
    view.draw(screen)
    shift = pygame.Vector2(-0.36, 0.26) * view.cell_size
    ours, theirs = (screen.get_at([round(each) for each in shift + view.pixel_of(cell)]) for cell in ((2, 3), (9, 3)))
    assert ours != theirs


def test_a_cave_with_a_mouth_has_no_lawn():
    assert View(affray.Battle("dragon", 1), PLACE)._playback.looks.floor == "stone"
