"""A human's battle, through pygame's event queue."""

import pygame
import pytest

import affray
from affray import Action, Question
from affray.demo.art import theme
from affray.demo.ui.choices import choices_for

HERO, FOE = 0, 1


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_whole_battle_is_won_with_the_mouse(player, arena, grid):
    battle = player.open(arena({"attack_bonus": 30}, {"hp": 25}, foe_at=(12, 3), rules={"grid": grid}), "us")
    player.click((4, 3))
    player.wait()
    assert (battle.creature(HERO).cell, battle.creature(HERO).movement) == ((4, 3), 20)
    while not player.screen.shows_result:
        before = battle.digest
        if not isinstance(battle.decision, Question):
            player.click(battle.creature(FOE).cell)
        if battle.digest == before:
            player.click("Let it pass" if player.sees("Let it pass") else "End turn")
        player.wait()
    assert battle.result.winner == "us" and "Victory for us" in player.log
    player.click("Again")
    assert (player.battle.number, player.battle.teams[0].ai) == (1, "human")


def test_from_the_menu_to_the_result_and_back(player):
    player.window.frame(0)
    player.click(affray.load("ford").name)
    player.press("return")
    assert player.screen.playback.title == affray.load("ford").name
    player.press("escape")
    player.press("y")
    player.click(affray.load("duel").name)
    player.press("2")
    assert [team.ai == "human" for team in player.battle.teams] == [False, True]
    player.wait(8)
    while not player.screen.shows_result:
        player.press("1" if isinstance(player.battle.decision, Question) else "a")
        player.wait(8)
    assert player.battle.is_over
    player.click("Menu")
    player.press("q")
    assert player.screen is None and not player.window.is_open


def test_hovering_shows_the_exact_odds_and_changes_nothing(player, arena):
    battle = player.open(arena({"strength": 2, "proficiency": 3}, {"ac": 16}), "us")
    digest = battle.digest
    player.hover((3, 3))
    assert player.tip.splitlines() == [
        "Longsword 50% to hit",
        "Roll +5 against 16",
        "Proficiency +3",
        "Strength +2",
        "Damage 3 to 10 expect 3.2",
    ]
    player.hover((0, 3))
    assert "Move 10 ft" in player.tip and "It gives foe 1 a free attack" in player.tip
    assert battle.digest == digest


def test_a_grey_button_says_why_and_pushing_makes_it_affordable(player, arena):
    battle = player.open(arena({"action_points": 1, "techniques": ["lacerate"]}), "us")
    player.click("Lacerate")
    assert player.tip.endswith("costs 2 AP, and it has 1") and player.screen.orders.chosen.text == "Longsword"
    player.press("p")
    player.click("Lacerate")
    player.click((3, 3))
    assert (battle.creature(HERO).strain, battle.creature(HERO).action_points) == (1, 0)


def test_a_called_shot_is_made_on_the_diagram_where_parts_out_of_reach_are_grey(player, arena):
    battle = player.open(arena(foe={"size": "large"}), "us")
    player.click((3, 3), pygame.BUTTON_RIGHT)
    digest = battle.digest
    player.click(player.part("head"))
    assert "cannot be aimed at the head" in player.tip and battle.digest == digest
    beside_its_number = player.part("torso") + pygame.Vector2(0, 20)
    assert player.window.ui.surface.get_at([*map(round, beside_its_number)])[:3] == pytest.approx(theme.RAISED, abs=3)
    player.hover(player.part("left_leg"))
    assert "If it is disabled Slowed" in player.tip
    player.click(player.part("left_leg"))
    player.wait()
    assert "aiming for the left leg" in player.log


@pytest.mark.parametrize(("answer", "points"), [("Reaction Attack", 0), ("Let it pass", 2)])
def test_a_reaction_waits_for_its_answer(player, arena, answer, points):
    battle = player.open(arena(), ("us", "them"))
    player.click((0, 3))
    player.wait()
    player.hover("Reaction Attack")
    assert "to hit" in player.tip
    player.click(answer)
    player.wait()
    assert (battle.creature(FOE).reaction_points, battle.creature(HERO).cell) == (points, (0, 3))


def test_a_step_provokes_nobody(player, arena):
    battle = player.open(arena(), ("us", "them"))
    player.press("s")
    player.click((1, 3))
    assert battle.creature(HERO).cell == (1, 3) and not isinstance(battle.decision, Question)


def test_a_grenade_shows_its_template_and_warns_of_friends(player, arena):
    battle = player.open(arena({"weapons": ["grenade", "dagger"]}, foe_at=(4, 3)), "us")
    player.press("1")
    player.hover((4, 3))
    assert player.screen.orders.preview((4, 3)).area == battle.area(HERO, Action.attack((4, 3), "grenade")).cells
    assert "Foe 1" in player.tip and "Hero 0 (friend)" in player.tip
    player.click((4, 3))
    player.wait(0.1)
    assert "The grenade covers" in player.log


def test_an_ability_goes_to_an_ally_and_a_weapon_is_drawn(player, arena):
    battle = player.open(arena({"abilities": ["heal"]}), "us")
    battle.damage(HERO, 50)
    player.wait()
    player.click(next(spot.name for spot in player.window.ui.hotspots if spot.name.startswith("Heal")))
    player.click((2, 3))
    player.wait()
    assert battle.creature(HERO).hp > 850
    player.click("Draw shortbow")
    player.wait()
    assert player.screen.orders.chosen.text == "Shortbow"


def test_undo_takes_back_an_action_on_the_screen_too(player, arena):
    battle = player.open(arena(foe_at=(12, 3)), "us")
    digest = battle.digest
    player.click((5, 5))
    player.press("u")
    assert battle.digest == digest and player.screen.playback.figure(HERO).cell == (2, 3)
    assert player.sees("End turn") and not player.screen.paused


def test_a_group_moves_in_any_order_and_ends_together(player, arena):
    teams = {"us": {"units": {"hero": [(1, 1), (1, 5), (1, 7)]}}, "them": {"units": {"foe": [(13, 3)]}}}
    battle = player.open(arena(teams=teams, rules={"initiative": "side"}), ("us", "them"))
    if battle.decision.team == "them":
        player.press("return")
        player.wait()
    player.click((1, 5))
    assert player.screen.orders.creature.cell == (1, 5)
    player.press("tab")
    assert player.screen.orders.creature.cell != (1, 5)
    player.press("e")
    player.wait()
    assert battle.decision.team == "them"


def test_a_team_is_taken_over_and_handed_back_to_its_own_ai(player, arena):
    battle = player.open(arena())
    player.press("f2")
    player.wait()
    assert battle.decision.team == "them"
    player.click("Playing")
    assert battle.teams[1].ai == "brute" and not player.sees("End turn")


def test_a_save_never_overwrites_another(player, arena, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "battle-1.save").write_text("mine")
    battle = player.open(arena(), "us")
    player.press("f5")
    assert (tmp_path / "battle-1.save").read_text() == "mine"
    assert affray.Battle.load("battle-2.save").digest == battle.digest and "battle-2.save" in player.log


def test_a_window_too_small_for_the_layout_is_still_playable(player, arena):
    pygame.display.set_mode((450, 300))
    battle = player.open(arena(foe_at=(12, 3)), "us")
    player.click((5, 5))
    assert battle.creature(HERO).cell == (5, 5)


def test_an_ability_aimed_at_an_enemy_needs_no_weapon():
    teams = {"red": {"ai": "human", "units": {"witch": [[0, 0]]}}, "blue": {"units": {"guard": [[1, 0]]}}}
    hex_ = {"target": "enemy", "range": 30, "effects": [{"damage": 3}]}
    table = {"abilities": {"hex": hex_}, "creatures": {"witch": {"hp": 200, "abilities": ["hex"]}}, "teams": teams}
    battle = affray.Battle(affray.Scenario.from_dict(table), 1)
    battle.advance()
    aims = {choice.action: choice.aim for choice in choices_for(battle, battle.creature(0), False, [], 1)}
    assert aims[Action.use("hex")] == "enemy"
