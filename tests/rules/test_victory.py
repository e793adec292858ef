"""Teams, individuals, arrivals, goals, and how battles end."""

import pytest

from affray import Action, Battle, Scenario, events
from affray._battle.scripting import scripted_start

AIS = ["brute", "tactical"]


def outcome(fighter):
    result = fighter.battle.result
    return result and (result.winner, result.reason)


def pass_rounds(battle, count):
    last = battle.round + count
    while not battle.is_over and battle.round < last:
        for creature in battle.acting:
            battle.act(creature, Action.end_turn())
        battle.advance()


def scenario(grid, teams, rows=None, **rules):
    field = {"map": {"rows": rows}} if rows else {}
    return Scenario.from_dict({"rules": {"grid": grid, **rules}, "teams": teams, **field})


def test_the_last_team_standing_wins(fight):
    hero, foe, other = fight(foe={"hp": 1}, other={"hp": 1}, picture="OHF")
    hero.attack(foe, rolls=[15, 1])
    assert outcome(hero) is None
    hero.attack(other, rolls=[15, 1])
    assert outcome(hero) == ("red", "last_standing")
    assert {fate.name: fate.status for fate in hero.battle.result.named} == {
        "hero": "active",
        "foe": "dead",
        "other": "dead",
    }


@pytest.mark.parametrize(("rules", "rounds"), [({}, 100), ({"max_rounds": 3}, 3)])
def test_the_round_limit_is_a_draw(on_squares, rules, rounds):
    hero, _ = on_squares(rules=rules)
    pass_rounds(hero.battle, 200)
    assert (outcome(hero), hero.battle.result.rounds) == ((None, "round_limit"), rounds)


@pytest.mark.parametrize("ai", AIS)
@pytest.mark.parametrize("kind", ["bandit", "trooper", "archer"])
def test_teams_that_a_wall_keeps_apart_draw_promptly(grid, ai, kind):
    teams = {
        "red": {"ai": ai, "units": {kind: [[0, 0], [3, 0]]}},
        "blue": {"ai": ai, "units": {kind: [[0, 4], [4, 4]]}},
    }
    result = Battle(scenario(grid, teams, ".....\n.....\n#####\n.....\n.....", max_rounds=10_000), 1).run()
    assert (result.winner, result.reason) == (None, "stalemate")
    assert result.rounds < 20


@pytest.mark.parametrize("ai", [*AIS, "random"])
@pytest.mark.parametrize("order", [("west", "east"), ("east", "west")])
def test_mirrored_teams_are_even(grid, ai, order):
    """A half turn maps a map with an even number of rows onto itself on both grids."""
    cells = {"west": [[0, 0], [1, 2], [0, 3]], "east": [[7, 3], [6, 1], [7, 0]]}
    teams = {name: {"ai": ai, "units": {"guard": cells[name][:2], "archer": cells[name][2:]}} for name in order}
    mirror = scenario(grid, teams, "........\n...#....\n....#...\n........", max_rounds=1000)
    winners = [Battle(mirror, 1, battle=number).run().winner for number in range(300 if ai == "random" else 2000)]
    west, east = winners.count("west"), winners.count("east")
    assert west + east > 0.9 * len(winners)
    assert abs(west - east) < 4 * (west + east) ** 0.5


def test_survive(fight):
    hero, _ = fight(teams={"red": {"goal": {"survive": 2}}})
    pass_rounds(hero.battle, 1)
    hero.end_turn()
    assert outcome(hero) is None
    pass_rounds(hero.battle, 1)
    assert (outcome(hero), hero.battle.result.rounds) == (("red", "survived"), 2)


def test_a_goal_on_the_last_round_beats_the_limit(fight):
    hero, _ = fight(teams={"blue": {"goal": {"survive": 2}}}, rules={"max_rounds": 2})
    pass_rounds(hero.battle, 2)
    assert outcome(hero) == ("blue", "survived")


def test_goals_met_together_are_a_draw(fight):
    hero, _ = fight(teams={name: {"goal": {"survive": 1}} for name in ("red", "blue")})
    pass_rounds(hero.battle, 1)
    assert outcome(hero) == (None, "survived")


@pytest.mark.parametrize(("who", "first_wins"), [({}, True), ({"count": 2}, False), ({"unit": "hero"}, False)])
def test_reach(fight, who, first_wins):
    hero, _, ally = fight(picture="...AH...F", teams={"red": {"goal": {"reach": [0, 0, 2, 1], **who}}})
    ally.move(-3)
    assert (outcome(hero) is not None) == first_wins
    if not first_wins:
        hero.move(-3)
    assert outcome(hero) == ("red", "reached")


def test_an_enemy_in_the_zone_counts_for_nothing(fight):
    hero, _ = fight(picture="H...F", teams={"red": {"goal": {"reach": [4, 0, 1, 1]}}})
    pass_rounds(hero.battle, 1)
    assert outcome(hero) is None


@pytest.mark.parametrize("weapon", ["club", "unarmed"])
def test_defeat(fight, weapon):
    hero, foe, _ = fight(foe={"hp": 1}, picture="HF..O", teams={"red": {"goal": {"defeat": "foe"}}})
    hero.attack(foe, weapon, rolls=[15, 1])
    assert outcome(hero) == ("red", "quarry_defeated")


@pytest.mark.parametrize("ai", AIS)
def test_the_ai_that_holds_keeps_its_ground_and_fights(grid, ai):
    teams = {
        "red": {"ai": ai, "stance": "hold", "units": {"knight": [[0, 1]]}},
        "blue": {"ai": "brute", "units": {"zombie": [[19, 1]]}},
    }
    battle = Battle(scenario(grid, teams, "\n".join(["." * 20] * 3)), 1)
    assert (battle.run().winner, battle.creature(0).cell) == ("red", (0, 1))


def test_the_tactical_ai_plays_for_its_zone(grid):
    teams = {
        "red": {"goal": {"reach": [0, 0, 1, 3]}, "units": {"peasant": [[12, 1]]}},
        "blue": {"stance": "hold", "units": {"knight": [[19, 1]]}},
    }
    assert Battle(scenario(grid, teams, "\n".join(["." * 20] * 3)), 1).run().reason == "reached"


def test_allies_pass_through_each_other_and_win_together(grid):
    teams = {
        "red": {"ai": "human", "allies": ["green"], "units": {"priest": [[0, 0]]}},
        "green": {"ai": "human", "units": {"guard": [[1, 0]]}},
        "blue": {"ai": "human", "units": {"rat": [[5, 0]]}},
    }
    battle = scripted_start(scenario(grid, teams, "......"), [20, 10, 1])
    battle.advance()
    assert (2, 0) in battle.reachable(0)
    assert "own side" in battle.why_not(0, Action.attack(1))
    assert battle.why_not(0, Action.use("bless", 1)) is None
    battle.damage(2, 100)
    battle.tick()
    assert battle.result.winners == ("red", "green")


def test_three_sides_fight_until_one_is_left(grid):
    teams = {name: {"ai": "brute", "units": {"guard": 2}} for name in ("red", "green", "blue")}
    result = Battle(scenario(grid, teams), 1).run()
    assert [name for name, left in result.survivors.items() if left] == [result.winner]


def test_a_wave_arrives_as_its_round_starts_and_keeps_its_side_in_the_battle(fight):
    wave = {"round": 3, "units": {"rat": 2}, "deploy": [12, 0, 2, 1]}
    hero, foe = fight(foe={"hp": 1}, teams={"blue": {"waves": [wave]}})
    rats = hero.battle.creatures("blue")[1:]
    hero.attack(foe, rolls=[15, 1])
    pass_rounds(hero.battle, 1)
    assert (outcome(hero), {rat.status for rat in rats}, hero.cannot_attack(rats[0])) == (
        None,
        {"waiting"},
        "no_target",
    )
    assert len(hero.end_turn().of(events.Placed)) == 2
    assert {rat.cell for rat in rats} == {(12, 0), (13, 0)}
    hero.end_turn()
    assert hero.battle.acting == tuple(rat.id for rat in rats)


def test_a_latecomer_whose_cell_is_taken_arrives_beside_it(fight):
    hero, _, other = fight(other={"arrives": 2}, picture="H.O...F")
    hero.move(2)
    pass_rounds(hero.battle, 1)
    assert hero.battle.distance(hero, other) == 5


@pytest.mark.parametrize(("current", "maximum"), [(40, 100), (120, 120)])
def test_an_individual_starts_with_its_current_hp(fight, current, maximum):
    hero, _ = fight({"current_hp": current})
    assert (hero.hp, hero.max_hp, sum(hero.pools.values())) == (current, maximum, current)


def test_hit_point_dice_are_rolled_for_each_creature():
    data = {"creatures": {"ogre": {"hp": "2d10-3"}}, "teams": {"red": {"units": {"ogre": 2}}, "blue": {}}}
    battle = scripted_start(Scenario.from_dict(data), [10, 7, 20, 1, 1, 20])
    assert [each.max_hp for each in battle.creatures()] == [14, 1]


def test_the_host_can_keep_victory_to_itself(fight):
    hero, foe = fight(foe={"hp": 1}, rules={"victory": "host"}, teams={"red": {"goal": {"survive": 1}}})
    hero.attack(foe, rolls=[15, 1])
    pass_rounds(hero.battle, 3)
    assert outcome(hero) is None
    hero.battle.end("blue")
    assert outcome(hero) == ("blue", "host_decided")


def test_each_battle_of_a_seed_starts_fresh(grid):
    teams = {"red": {"units": {"gunslinger": 2}}, "blue": {"units": {"duelist": 2}}}
    skirmish = scenario(grid, teams)
    reused = Battle(skirmish, 1)
    reused.run()
    reused._engine.set_up(1, 1)
    fresh = Battle(skirmish, 1, battle=1)
    assert [each.figure() for each in reused.creatures()] == [each.figure() for each in fresh.creatures()]
    assert reused.run() == fresh.run()


def test_counted_units_stand_at_random_in_their_zone(grid):
    teams = {"red": {"deploy": [2, 1, 3, 2], "units": {"guard": 2}}, "blue": {"units": {"ogre": 1}}}
    field = scenario(grid, teams)
    cells = {each.cell for seed in range(40) for each in Battle(field, seed).creatures("red")}
    assert cells == {(x, y) for x in (2, 3, 4) for y in (1, 2)}


def test_an_allys_allies_are_allies(grid):
    pacts = {"red": ["green"], "green": ["white"], "white": [], "blue": []}
    teams = {
        name: {"allies": allies, "units": {"rat" if name == "blue" else "knight": 1}} for name, allies in pacts.items()
    }
    assert Battle(scenario(grid, teams), 1).run().winners == ("red", "green", "white")
