"""No panel tells a side of those that are hidden from it."""

import pytest

import affray

WALLED = {"rows": ["....#".ljust(30, ".")] * 20}


def horde(crowd, foe=(), lair=(20, 4), **more):
    teams = {
        "us": {"units": {"guard": [[0, 0]]}},
        "them": {"units": {"foe": [lair], "goblin": crowd}, "deploy": [8, 8, 22, 12]},
    }
    creatures = {"foe": {"hp": 30, **dict(foe)}}
    return affray.Scenario.from_dict({"map": WALLED, "teams": teams, "creatures": creatures, **more})


@pytest.mark.parametrize("crowd", [3, 200])
def test_the_order_and_the_log_leave_out_hidden_enemies(player, crowd):
    player.open(horde(crowd, rules={"fog": True}), "us")
    assert [slot.leader.team for slot in player.screen.playback.initiative()] == ["us"]
    assert f"them {crowd + 1}" not in player.log


@pytest.mark.parametrize("crowd", [3, 200])
def test_an_unseen_enemy_is_shown_only_from_beside_it(player, crowd):
    scenario = horde(crowd, {"conditions": ["veiled"]}, conditions={"veiled": {"unseen": True, "ends": "never"}})
    battle = player.open(scenario, "us")
    playback, foe = player.screen.playback, next(each for each in battle.creatures() if each.kind == "foe")
    assert playback.figure(foe.id) is None and playback.standing() == [1, crowd]
    battle.place(foe, (1, 0))
    player.window.frame(2)
    assert playback.figure(foe.id) and playback.standing() == [1, crowd + 1]


def test_in_an_army_a_large_enemy_is_shown_if_any_of_it_is_lit(player):
    scenario = horde(200, {"size": "large"}, (0, 5), rules={"fog": True}).with_changes(
        {"creatures.guard.sight": 10, "teams.us.units.guard": [[3, 8]], "creatures.foe.speed": 0}
    )
    player.window.open(battle := affray.Battle(scenario, 1, humans="us"))
    foe, playback = battle.creature_at((0, 5)), player.screen.playback
    assert not playback.lit[5, 0] and playback.figure(foe.id)


def test_teams_that_share_the_screen_do_not_share_the_log(player):
    battle = player.open(horde(1, rules={"fog": True}), ("us", "them"))
    logs = {}
    while battle.round < 3:
        logs[battle.decision.team] = player.log
        for key in ("d", "return"):
            player.press(key)
            player.wait()
    assert "guard" in logs["us"].lower() and "foe" not in logs["us"].lower()
    assert "foe" in logs["them"].lower() and "guard" not in logs["them"].lower()
