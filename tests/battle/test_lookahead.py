"""Playouts, candidates and called shots: what a bot looks ahead with."""

import pytest
from random_battlefields import battle_of, hidden_from, random_battlefield

import affray
from affray import Action, AffrayError, Battle, Scenario


def face_to_face(hp=1, **rules):
    """Red's turn. Its blade always fells blue if it hits, and blue never strikes back."""
    scenario = Scenario.from_dict(
        {
            "map": {"width": 4, "height": 1},
            "rules": rules,
            "weapons": {"blade": {"kind": "strike", "damage": "5"}},
            "creatures": {
                "fencer": {"hp": 10, "action_points": 1, "weapons": ["blade"]},
                "post": {"hp": hp, "ac": 15, "speed": 0, "action_points": 0, "reaction_points": 0},
            },
            "teams": {"red": {"ai": "human", "units": {"fencer": [[0, 0]]}}, "blue": {"units": {"post": [[1, 0]]}}},
        }
    )
    battle = Battle(scenario, 1)
    battle.advance()
    return battle


def test_playouts_follow_the_exact_odds_and_change_nothing():
    battle = face_to_face()
    before, chance = battle.digest, float(battle.odds(0, Action.attack(1)).hit)
    found = battle.playouts(20_000, 0, Action.attack(1), rounds=0)
    assert found.wins["red"] == pytest.approx(chance, abs=0.012) and found.wins["blue"] == 0
    assert (found.count, found.draws) == (20_000, pytest.approx(1 - found.wins["red"]))
    assert found.margins == {"red": pytest.approx(found.wins["red"]), "blue": pytest.approx(-found.wins["red"])}
    assert battle.playouts(100, 0, Action.end_turn(), rounds=0).draws == 1
    assert battle.playouts(100).wins["red"] == 1
    assert battle.digest == before


def test_the_seed_alone_gives_the_dice():
    battle = Battle(affray.load("ford"), 1)
    found = battle.playouts(50, seed=3)
    assert found == battle.playouts(50, seed=3) == battle.clone(seed=9).playouts(50, seed=3)
    assert found not in (battle.playouts(50, seed=4), battle.playouts(50, seed=3, ai="brute"))


def test_a_creatures_playouts_lack_those_hidden_from_it():
    def battle_with(hidden):
        teams = {
            "red": {"units": {"knight": [[0, 0]]}},
            "blue": {"units": {"guard": [[5, 0]], "rogue": [[0, 2]] * (hidden == 0) + [[2, 2], [3, 2]] * hidden}},
        }
        table = {"map": {"rows": ["........", "#######.", "........"]}, "rules": {"fog": True}, "teams": teams}
        return Battle(Scenario.from_dict(table), 1)

    few, many = battle_with(0), battle_with(1)
    assert few.playouts(300, 0).wins == pytest.approx(many.playouts(300, 0).wins, abs=0.05)
    assert many.playouts(300).wins["red"] < many.playouts(300, 0).wins["red"] - 0.2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"count": 0}, "count"),
        ({"count": 1, "seed": -1}, "seed"),
        ({"count": 1, "rounds": -1}, "rounds"),
        ({"count": 1, "ai": "search"}, "not by search"),
        ({"count": 1, "ai": "human"}, "not by human"),
        ({"count": 1, "action": Action.end_turn()}, "needs the creature"),
        ({"count": 1, "creature": 0, "action": Action.attack(0)}, "cannot"),
    ],
)
def test_bad_playouts_are_refused(arguments, message):
    with pytest.raises(AffrayError, match=message):
        face_to_face().playouts(**arguments)


@pytest.mark.parametrize("seed", range(10))
def test_candidates_and_called_shots_are_legal(seed):
    battle = battle_of(random_battlefield(seed), seed, "human")
    battle.ask_reactions = seed % 2
    for _ in range(25):
        if (decision := battle.advance()) is None:
            break
        is_turn = isinstance(decision, affray.Turn)
        creature, before = decision.creatures[0] if is_turn else decision.creature, battle.digest
        candidates, own = battle.candidates(creature, 6), battle.suggest(creature)
        plain, called = battle.legal_actions(creature), battle.legal_actions(creature, called=True)
        assert len(set(candidates)) == len(candidates) <= 6 and (own is None or candidates[0] == own)
        assert len(set(called)) == len(called) and [each for each in called if not each.part] == plain
        assert not {each.target for each in candidates} & hidden_from(battle, decision.team)
        for action in [*candidates, *called[:: 1 + len(called) // 10]]:
            trial = battle.clone()
            trial.act(creature, action) if is_turn else trial.answer(action)
        assert battle.playouts(2, creature, own, rounds=1).count == 2 and battle.digest == before
        battle.act(creature, own) if is_turn else battle.answer(own)


def test_each_part_can_be_called():
    battle = face_to_face(hp=40)
    parts = {action.part for action in battle.legal_actions(0, called=True) if action.weapon == "blade"}
    assert parts > {None, *(part.name for part in battle.creature(1).parts)}
    assert battle.suggest(0).part in parts - {None} and "eyes" in parts


def test_there_are_no_candidates_out_of_turn():
    assert face_to_face().candidates(1) == []
