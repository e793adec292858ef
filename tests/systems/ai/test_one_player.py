"""`tactical` and `brute` play alike at every size of battle and of map, and `suggest` is the same player."""

import pytest
from random_scenarios import SEEDS, random_scenario

import affray
from affray import Action, Battle, Scenario

AIS = ["tactical", "brute"]
ROSTERS = {
    "melee": ({"orc": 3, "wolf": 2}, {"guard": 3, "pikeman": 2}),
    "mixed": ({"knight": 1, "priest": 1, "mage": 1, "archer": 2}, {"goblin": 5, "ogre": 1}),
    "throng": ({"guard": 16, "archer": 10}, {"orc": 14, "goblin": 12}),
}
GROUND = ["." * 30] * 3 + ["." * 13 + "#:" + "." * 15, "." * 13 + "#~" + "." * 15] * 2 + ["." * 30] * 3


def walled_field(roster, ai, grid, barrels=0, yard=3):
    """A field with some cover, and behind its wall a yard that nobody can see or get to."""
    teams = {}
    for name, units, columns in zip("ab", ROSTERS[roster], (range(3, -1, -1), range(26, 30)), strict=True):
        cells = iter([x, y] for x in columns for y in range(10))
        teams[name] = {"ai": ai, "units": {kind: [next(cells) for _ in range(count)] for kind, count in units.items()}}
    return Scenario.from_dict(
        {
            "rules": {"grid": grid},
            "map": {"rows": [*GROUND, "#" * 30, *["." * 30] * yard]},
            "teams": teams,
            "objects": {"barrel": [[at % 30, 11 + at // 30] for at in range(barrels)]} if barrels else {},
        }
    )


def endings(scenario, battles=6):
    played = [Battle(scenario, 1, battle=number) for number in range(battles)]
    return [
        (battle.run().winner, battle.actions, [(each.cell, each.hp) for each in battle.creatures() if each.team])
        for battle in played
    ]


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("ai", AIS)
@pytest.mark.parametrize("roster", ROSTERS)
class TestWhatNobodyCanSee:
    def test_barrels_that_make_a_crowd_of_the_battle_change_nothing(self, roster, ai, grid):
        few, crowd = (endings(walled_field(roster, ai, grid, barrels)) for barrels in (0, 70))
        assert few == crowd

    def test_a_yard_that_makes_the_map_a_large_one_changes_nothing(self, roster, ai, grid):
        """On hexes, bearings keep their tiles only if the height grows by a multiple of eight."""
        small, large = (endings(walled_field(roster, ai, grid, yard=yard)) for yard in (3, 123))
        assert small == large


def line_up(width, left, right, river=0, **sections):
    bank = "." * ((width - river) // 2)
    teams = {"a": {"units": left, "deploy": [0, 0, 5, 12]}, "b": {"units": right, "deploy": [width - 5, 0, 5, 12]}}
    return Scenario.from_dict({"map": {"rows": [bank + "~" * river + bank] * 12}, "teams": teams, **sections})


@pytest.mark.parametrize("width", [90, 130, 200])
def test_archers_keep_to_their_bows_however_far_off_the_enemy_is(width):
    battle = Battle(line_up(width, {"archer": 30}, {"guard": 40}), 1, events=True)
    while battle.round < 4:
        battle.tick()
    archers = {each.id for each in battle.creatures("a")}
    rolls = [event for event in battle.drain() if isinstance(event, affray.events.AttackRolled)]
    assert {roll.weapon for roll in rolls if roll.creature in archers} == {"longbow"}
    assert battle.run().winner == "a"


@pytest.mark.parametrize("ai", AIS)
def test_a_crowd_of_swordsmen_remembers_its_bows(ai):
    ranger = {"hp": 22, "dexterity": 3, "proficiency": 3, "weapons": ["longsword", "longbow"]}
    scenario = line_up(20, {"ranger": 40}, {"orc": 40}, river=10, creatures={"ranger": ranger})
    assert affray.simulate(scenario, 3, seed=1, ai={"a": ai}).teams["a"].wins == 3


def follow_suggestions(scenario, seed, number=0):
    battle = Battle(scenario, seed, battle=number, humans=list(scenario.teams))
    while turn := battle.advance():
        for each in turn.creatures[:1]:
            battle.act(each, battle.suggest(each) or Action.end_turn())
    return battle


def test_a_host_that_follows_every_suggestion_plays_the_very_battle_of_the_ai():
    """Creatures that share a turn take it one after another under a host, so here there is one to a side."""
    scenario = affray.load("duel")
    for number in range(30):
        own, hosted = Battle(scenario, 1, battle=number), follow_suggestions(scenario, 1, number)
        own.run()
        assert [(each.cell, each.hp) for each in hosted.creatures()] == [
            (each.cell, each.hp) for each in own.creatures()
        ]


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_the_best_plans_are_different_ways_to_spend_the_turn_and_asking_changes_nothing(seed):
    scenario = random_scenario(seed)
    battle = Battle(scenario, seed, humans=list(scenario.teams))
    while (turn := battle.advance()) and battle.round < 4:
        me, before = battle.creature(turn.creatures[0]), battle.digest
        plans = battle._engine.plans(me.id)
        assert battle.digest == before and len(set(plans)) == len(plans) <= 4
        for cell, points, _, target in plans:
            assert points <= me.action_points and battle.creature(target).team != me.team
            assert cell == me.cell or battle.creature_at(cell) in (None, me)
        battle.act(me, battle.suggest(me) or Action.end_turn())
