"""The distribution of losses, against battles that are fought one by one."""

from collections import Counter

import pytest

import affray
from affray._batch.statistics import intervals

STANDING = ("active", "waiting")


def fought(scenario, battles, setup=lambda _: None):
    """Each battle's creatures that can be lost."""
    for number in range(battles):
        battle = affray.Battle(scenario, 9, battle=number)
        setup(battle)
        own = len(battle.creatures())
        battle.run()
        yield [each for each in battle.creatures()[:own] if each.team]


def check(result, endings):
    for name, team in result.teams.items():
        own, losses = [[each for each in ending if each.team == name] for ending in endings], team.losses
        fallen = [[each for each in ending if each.status not in STANDING] for ending in own]
        assert losses.fallen.counts == Counter(map(len, fallen))
        for fate in ("dead", "dying"):
            assert getattr(losses, fate).counts == Counter(sum(c.status == fate for c in each) for each in own)
        wiped = sum(len(down) == len(everyone) for down, everyone in zip(fallen, own, strict=True))
        assert losses.all_fall == intervals.rate(wiped, len(endings))
        assert losses._places == Counter(each.cell for ending in fallen for each in ending)
        assert losses.fallen.mean == team.mean_fallen
        assert losses.fallen.at_least_one.value == pytest.approx(1 - team.no_losses.value)


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("name", ["crypt", "delve", "dragon"])
def test_losses_are_those_of_the_battles(name, grid):
    """These have waves that never arrive, doors, summons and knockouts."""
    scenario = affray.load(name, {"rules.grid": grid})
    result, endings = affray.simulate(scenario, 25, seed=9), list(fought(scenario, 25))
    check(result, endings)
    assert {name: team.losses.fielded for name, team in result.teams.items()} == Counter(c.team for c in endings[0])


def test_the_knocked_out_fall_and_do_not_die(brawl):
    losses = affray.simulate(brawl.with_changes({"creatures.thug.weapons": []}), 50, seed=1).teams["red"].losses
    assert losses.fallen.mean > 1 and losses.dead.counts == {0: 50} and losses.went_down == losses.fallen


def test_spawned_creatures_can_be_lost(brawl):
    def reinforce(battle):
        for _ in range(9):
            battle.spawn("thug", team="red")
            battle.spawn("thug", team="blue")

    result = affray.simulate(brawl, 12, seed=9, setup=reinforce, workers=1)
    check(result, list(fought(brawl, 12, reinforce)))
    assert max(result.teams["red"].losses.fallen.counts) == 12


def test_a_policy_s_losses_are_counted(wager):
    def idle(observations, masks, rng):
        return masks.argmax(axis=1)

    blue = affray.simulate(wager(), 200, seed=1, ai={"blue": idle}).teams["blue"]
    assert blue.losses.dead.counts == {0: blue.wins, 1: 200 - blue.wins}


def test_json_has_the_distributions(wager):
    result = affray.simulate(wager(), 200, seed=1)
    wins, losses = result.teams["red"].wins, result.to_dict()["teams"]["blue"]["losses"]
    assert list(losses) == ["fielded", "fallen", "dead", "dying", "went_down", "all_fall"]
    assert losses["dead"]["counts"] == {"0": 200 - wins, "1": wins}
    assert losses["dead"]["at_least_one"] == losses["all_fall"] and losses["all_fall"]["value"] == wins / 200


def test_the_dying_and_the_raised_are_counted(brawl):
    changes = {"creatures.thug.death_saves": True, "creatures.thug.abilities": ["heal"], "teams.red.ai": "tactical"}
    scenario, downed = brawl.with_changes(changes), []

    def listen(battle):
        downed.append(ids := set())
        battle.subscribe(lambda event: isinstance(event, affray.events.Fell) and ids.add(event.creature))

    result, endings = affray.simulate(scenario, 60, seed=9), list(fought(scenario, 60, listen))
    check(result, endings)
    red = result.teams["red"].losses
    assert red.went_down.counts == Counter(len(ids & {0, 1, 2}) for ids in downed)
    assert red.went_down.mean > red.fallen.mean > red.dying.mean > 0
