"""What a player is told, and can order."""

import pygame
import pytest
from pygame import Vector2
from random_battlefields import battle_of, random_battlefield

import affray
from affray import Turn
from affray.demo.ui.manners import unaimed

HERO, FOE = 0, 1
FIELD = ["." * 14] * 8


def with_letter(x, y, letter):
    return {"rows": [row[:x] + letter + row[x + 1 :] if at == y else row for at, row in enumerate(FIELD)]}


def test_a_cell_tells_its_cover_and_the_odds_from_there(player, arena):
    battle = player.open(arena({"weapons": ["shortbow"]}, foe_at=(10, 3), map=with_letter(5, 3, "o")), "us")
    player.hover((4, 3))
    hit = battle.odds(HERO, affray.Action.attack(FOE), origin=(4, 3)).hit
    assert "Cover from foe 1 +2 AC" in player.tip and f"Foe 1 {hit:.0%} to hit" in player.tip
    assert (4, 3) in player.screen.orders.ground.covered and (4, 6) not in player.screen.orders.ground.covered


def test_the_cell_that_flanks_is_marked_and_named(player, arena):
    teams = {"us": {"units": {"hero": [(2, 3)], "guard": [(6, 3)]}}, "them": {"units": {"foe": [(5, 3)]}}}
    player.open(arena(teams=teams, rules={"flanking": True}), "us")
    orders = player.screen.orders
    assert orders.ground.flanking(orders.chosen.action) == {(4, 3)}
    player.hover((4, 3))
    assert "flanking −2 AC" in player.tip


def test_overwatch_and_a_hazard_on_the_way_are_warned_of(player, arena):
    sentry = {"weapons": ["rifle"], "techniques": ["overwatch"], "sight": 30}
    fire = {"fire": {"cells": [[4, 3]], "effects": [{"damage": "1d6", "damage_type": "fire"}]}}
    player.open(arena(foe=sentry, foe_at=(11, 3), hazards=fire), "us")
    assert {x for x, _ in player.screen.orders.ground.watched} == {5, 6, 7, 8}
    player.hover((5, 0))
    assert "Foe 1 is on overwatch" in player.tip
    player.hover((4, 3))
    assert "leads through fire" in player.tip and "1d6 fire damage." in player.tip and "overwatch" not in player.tip


def test_a_door_is_walked_to_opened_closed_and_struck(player, arena):
    battle = player.open(arena({"action_points": 5}, foe_at=(13, 7), map=with_letter(5, 3, "+")), "us")
    door = battle.creature_at((5, 3))
    for _ in range(2):
        player.click((5, 3))
        player.wait()
    assert door.is_open
    player.press("o")
    player.wait()
    assert not door.is_open
    player.press("1")
    player.click((5, 3))
    player.wait()
    assert "attacks door" in player.log


def test_a_punch_is_no_default_beside_a_weapon_and_warns_that_it_provokes(player, arena):
    battle = player.open(arena({"weapons": ["longsword"]}), "us")
    battle.apply({"disarm": True}, HERO, source=FOE)
    player.wait()
    assert player.screen.orders.chosen is None
    player.click("Unarmed")
    player.hover((3, 3))
    assert "It gives foe 1 a free attack" in player.tip


def test_a_lethal_punch_a_detail_and_a_speed_can_be_chosen(player, arena):
    hero = {"weapons": ["rapier"], "techniques": ["maiming_strike"], "action_points": 9}
    player.open(arena(hero, {"weapons": []}), "us")
    player.click("Unarmed")
    player.click("Nonlethal")
    player.click((3, 3))
    player.wait()
    player.click("Maiming strike")
    player.click("Stops: walking")
    player.click((3, 3))
    player.wait()
    player.click((3, 3), pygame.BUTTON_RIGHT)
    player.click("Left hand")
    player.wait()
    assert all(text in player.log for text in ("lethal unarmed", "to stop its fly speed", "aiming for the left hand"))


def test_a_move_goes_by_its_waypoints(player, arena):
    battle = player.open(arena(foe_at=(13, 7)), "us")
    player.press("w")
    player.click((2, 5))
    player.click((4, 3))
    assert (battle.creature(HERO).cell, battle.creature(HERO).movement) == ((4, 3), 10)


def test_a_dying_friend_is_healed_where_it_lies(player, arena):
    teams = {"us": {"units": {"hero": [(2, 3)], "friend": [(1, 3)]}}, "them": {"units": {"foe": [(13, 7)]}}}
    scenario = arena({"abilities": ["heal"]}).with_changes(
        {"creatures.friend": {"hp": 5, "death_saves": True}, "teams": teams}
    )
    battle = player.open(scenario, "us")
    battle.damage(1, 5)
    player.wait()
    player.click(next(spot.name for spot in player.window.ui.hotspots if spot.name.startswith("Heal")))
    player.click((1, 3))
    assert battle.creature(1).status == "active"


def orderable(orders):
    """Every unaimed action that the buttons and the switches lead to."""
    found = set()
    for _ in range(2):
        for choice in orders.choices:
            pending = [choice.action]
            while pending:
                found.add(action := pending.pop())
                orders.chosen = choice._replace(action=action)
                pending += [each.following for each in orders.switches() if each.following not in found]
        orders.toggle_push()
    return found


@pytest.mark.parametrize("source", ["duel", "dragon", "showdown", "titans", "delve", "breach", *range(6)])
def test_every_legal_action_has_its_buttons(player, source):
    battle = (
        affray.Battle(source, 1) if isinstance(source, str) else battle_of(random_battlefield(source), 1, "tactical")
    )
    while battle.round < 2 and not battle.is_over:
        battle.tick()
    for team in battle.teams:
        battle.set_ai(team.name, "human")
    screen, turns = player.window.open(battle), 0
    while turns < 50 and isinstance(battle.advance(), Turn):
        screen.playback.animator.skip()
        screen.update(0)
        creature, turns = screen.orders.creature, turns + 1
        offered = {
            battle.encode(creature, unaimed(action))
            for action in orderable(screen.orders)
            if valid(battle, creature, action)
        }
        for action in battle.legal_actions(creature):
            if action.verb not in ("approach", "step", "end_turn", "open", "close"):
                assert battle.encode(creature, unaimed(action)) in offered, str(action)
        battle.act(creature, battle.suggest(creature))
    assert turns or battle.is_over


def valid(battle, creature, action):
    try:
        battle.encode(creature, unaimed(action))
    except affray.AffrayError:
        return False
    return True


def test_the_card_tells_weaknesses_temporary_hp_counters_and_passives(player, arena):
    foe = {"vulnerable": ["fire"], "counters": {"slots": 3}, "passives": ["bulwark", "dread"], "hp": 40}
    player.open(arena(foe=foe, foe_at=(12, 3)), ("us", "them"))
    player.press("return")
    player.wait()
    player.hover((12, 3))
    for text in ("+10 temporary", "Slots 3", "Weak to fire", "Dread: To each enemy within 10 ft: −2 to hit."):
        assert text in " ".join(player.tip.split("\n"))


def test_escape_asks_before_it_leaves_and_twice_stays(player, arena, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    battle = player.open(arena(), "us")
    digest = battle.digest
    for key in ("escape", "d", "escape", "escape"):
        player.press(key)
    assert player.sees("Stay") and battle.digest == digest
    player.press("s")
    assert player.screen is None and affray.Battle.load("battle-1.save").digest == digest


@pytest.mark.parametrize("name", [name for name in affray.bundled_scenarios() if name != "army"])
def test_the_first_turn_comes_within_three_seconds(player, name):
    for team in affray.load(name).teams:
        screen, frames = player.window.open(affray.Battle(name, 1, humans=team)), 0
        while not screen.playback.decision:
            screen.update(1 / 60)
            frames += 1
        assert frames < 180


def test_the_goal_stays_in_view_and_its_runner_is_marked(player):
    battle = player.open(affray.load("crypt"), "escort")
    player.hover(Vector2(100, 66))
    assert player.tip.startswith("You must bring Magister Voll to the chequered zone")
    assert player.screen.playback.looks.badges(battle.creature("Magister Voll").figure()) == ["star"]
    assert player.screen.playback.looks.floor == "stone"


def test_the_menu_offers_the_search_ai_and_it_plays_again(player):
    player.window.frame(0)
    player.press("o")
    player.press("1")
    ais = [team.ai for team in player.battle.teams]
    player.battle.end()
    player.wait()
    player.click("Again")
    assert ais == [team.ai for team in player.battle.teams] == ["human", "search"] and player.battle.number == 1
