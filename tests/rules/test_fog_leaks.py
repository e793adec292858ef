"""Two battles that differ only in where hidden enemies are look the same to the side that they are hidden from."""

import random

import pytest
from random_battlefields import battle_of, hidden_from, random_battlefield
from random_scenarios import SEEDS

from affray import Action, AffrayError, Battle, Scenario, Turn, events, rl

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # The random scenarios have odd rules and maps.

AIS = ("tactical", "brute", "random")


def answer(ask, *arguments, **keywords):
    try:
        return ask(*arguments, **keywords)
    except AffrayError as error:
        return type(error), str(error)


def observed(battle, me):
    seen = []

    def policy(observations, masks, rng):
        seen.extend([observations.tolist(), masks.tolist()])
        return masks.argmax(axis=1)

    rl.suggest(battle, me, policy)
    return seen


def everything(battle, me, hidden, cells):
    """All that its player can ask, by question. `cells` include those where the hidden are, in either battle."""
    creature, legal = battle.creature(me), battle.legal_actions(me, moves=True)
    deeds = [action for action in legal if action.verb != "move"]
    tries = [*random.Random(1).sample(deeds, min(len(deeds), 4)), Action.approach()]
    for target in [*sorted(hidden)[:2], *cells]:
        tries += [Action.approach(target), *(Action.attack(target, weapon.name) for weapon in creature.weapons[:3])]
    tries += [verb(cell) for cell in cells for verb in (Action.move, Action.step)]
    tries += [Action.close(each) for each in battle.creatures(active=True) if each.is_open]
    told = {"legal_actions": legal, "observations": observed(battle, me)}
    told |= {("suggest", ai): battle.suggest(me, ai) for ai in AIS}
    told |= {ask: getattr(battle, ask)(me) for ask in ("reachable", "danger", "threatened")}
    told |= {"scene": battle.scene(team=creature.team), "visible": battle.visible(creature.team).tolist()}
    for action in tries:
        told |= {(ask, action): answer(getattr(battle, ask), me, action) for ask in ("why_not", "odds", "area", "path")}
    for cell in cells:
        told["whole path", cell] = answer(battle.path, me, cell, whole=True)
        told["odds from", cell] = answer(battle.odds, me, tries[0], origin=cell)
    return told


def assert_alike(one, other, me, hidden):
    def nearest(battle):
        return [battle.creature(id).cell for id in sorted(hidden, key=lambda id: battle.distance(me, id))[:2]]

    cells = nearest(one) + nearest(other)
    first, second = (everything(battle, me, hidden, cells) for battle in (one, other))
    for question in first:
        assert first[question] == second[question], question


def states(battle):
    return [(each.hp, each.asleep, each.conditions, each.status) for each in battle.creatures()], battle.hazards()


def shuffled(battle, me, hidden, draw):
    """A copy in which some of the hidden are elsewhere, as near to `me` as can be, and were never seen on the way."""
    team, (x, y), before = battle.creature(me).team, battle.creature(me).cell, states(battle)
    for id in draw.sample(sorted(hidden), min(len(hidden), 3)):
        for spread in range(2, 14):
            trial = battle.clone()
            answer(trial.place, id, (x + draw.randint(-spread, spread), y + draw.randint(-spread, spread)))
            if trial.digest != battle.digest and hidden_from(trial, team) == hidden and states(trial) == before:
                battle = trial
                break
    return battle


@pytest.mark.parametrize("seed", [seed for seed in SEEDS if seed % 5 != 4][::2])
def test_in_the_middle_of_random_battles(seed):
    """Without passives, since a hidden enemy's aura is felt."""
    battle, draw = battle_of(random_battlefield(seed, passives=False), seed, "human"), random.Random(seed)
    for number in range(40):
        if not isinstance(turn := battle.advance(), Turn):
            break
        me = turn.creatures[0]
        if number % 13 == 0 and (hidden := hidden_from(battle, turn.team)):
            twin = shuffled(battle, me, hidden, draw)
            if twin is not battle:
                assert_alike(battle, twin, me, hidden)
        battle.act(me, battle.suggest(me, draw.choice(AIS)))


KEEP = """
    ......#.....#......
    ..o...#.....+......
    ......+..o..#..%...
    ......#.....#......
    ...%..###.###......
    ......#.....###+###
    ..o.........#......
    ......#.....+......
    ......#.....#......
"""
LAIRS = [(x, y) for x in (*range(7, 12), *range(13, 19)) for y in (0, 3) if (x, y) != (9, 3)] + [(14, 7), (17, 8)]
SQUAD = {"trooper": [[0, 0]], "knight": [[5, 2]], "mage": [[1, 1]], "wolf": [[4, 3]]}


def keep(grid, ai, lairs, crowd):
    """The squad has the first turn. A crowd is walled in far below."""
    rows = KEEP.split() + (["#" * 19] + ["." * 19] * 4) * crowd
    prisoners = [[x, y] for x in range(19) for y in range(10, 14)] * crowd
    data = {
        "rules": {"grid": grid, "fog": True, "flanking": True, "initiative": "side", "max_rounds": 6},
        "map": {"rows": "\n".join(rows)},
        "creatures": {"lurker": {"hp": 30, "dexterity": -40, "weapons": ["pike"], "speed": 0, "action_points": 0}},
        "teams": {"red": {"ai": ai, "units": SQUAD}, "blue": {"ai": "brute", "units": {"lurker": lairs + prisoners}}},
    }
    return Scenario.from_dict(data)


@pytest.mark.parametrize("crowd", [False, True], ids=["few", "crowd"])
@pytest.mark.parametrize("seed", range(2))
def test_from_the_start(grid, seed, crowd):
    draw = random.Random(seed)
    one, other = (Battle(keep(grid, "human", draw.sample(LAIRS, 3), crowd), seed) for _ in range(2))
    hidden = {each.id for each in one.creatures("blue")}
    assert one.advance() == other.advance()
    assert hidden_from(one, "red") == hidden_from(other, "red") == hidden
    for me in one.acting[seed::2]:
        assert_alike(one, other, me, hidden)


@pytest.mark.parametrize("crowd", [False, True], ids=["few", "crowd"])
@pytest.mark.parametrize("ai", AIS)
def test_an_ai_plays_alike_until_it_sights_somebody(grid, ai, crowd):
    def until_sighted(battle):
        deeds = []
        while not battle.is_over:
            battle.tick()
            for event in battle.drain():
                if isinstance(event, events.Sighted):
                    return deeds
                if isinstance(event, events.Acted) and event.creature < len(SQUAD):
                    deeds.append(event)
        return deeds

    draw, compared = random.Random(1), 0
    scenarios = [keep(grid, ai, draw.sample([cell for cell in LAIRS if cell[0] > 12], 2), crowd) for _ in range(2)]
    for seed in range(3):
        one, other = (until_sighted(Battle(scenario, seed, events=True)) for scenario in scenarios)
        shared = min(len(one), len(other))
        assert one[:shared] == other[:shared]
        compared += shared
    assert compared > 10
