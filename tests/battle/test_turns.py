"""A human's turn: deciding, acting, being refused, reacting and undoing."""

import pickle

import pytest

import affray
from affray import Action, AffrayError, Battle, IllegalAction, Question, Turn
from affray._battle.scripting import rolling, scripted_start


def test_a_battle_is_a_function_of_its_seed_and_number(yard):
    def digest(seed, number):
        return Battle(yard, seed, battle=number).run().digest

    assert digest(1, 0) == digest(1, 0)
    assert len({digest(1, 0), digest(1, 1), digest(2, 0)}) == 3
    drawn = Battle(yard)
    assert drawn.run() == Battle(yard, drawn.seed).run()


def test_ticking_and_running_agree(bundled):
    battle = Battle(bundled, 3)
    while not battle.is_over:
        battle.tick()
    assert battle.result == Battle(bundled, 3).run() == Battle(bundled, 3, events=True).run()


def test_the_result_tells_who_is_left(battle):
    assert battle.result is None
    battle.damage("Mira", 5)
    battle.remove(1)
    battle.damage(2, 20)
    result = battle.run()
    assert (result.winner, result.winners, result.reason, result.rounds) == ("red", ("red",), "last_standing", 1)
    assert result.survivors == {"red": 1, "blue": 0}
    assert result.named == (affray.Fate(0, "Mira", "red", "active", 35, 40),)
    assert str(result) == "Victory for red in round 1: the last side standing."


def test_allies_share_a_victory(yard):
    battle = Battle(yard.with_changes({"teams.green": {"allies": ["red"], "units": {"thug": 1}}}), 1)
    battle.end("green")
    assert (battle.result.winner, battle.result.winners) == ("green", ("red", "green"))
    assert battle.teams[0].allies == ("green",)


def test_advancing_stops_at_a_human_and_stays(battle):
    digest = battle.digest
    battle.tick()
    assert battle.advance() == battle.decision == Turn("red", (0,))
    assert battle.digest == digest
    with pytest.raises(AffrayError, match='waits for the human who plays "red"'):
        battle.run()


def test_an_ai_that_takes_over_a_long_turn_still_plays_it(battle):
    for _ in range(5):
        battle.tick()
    battle.set_ai("red", "brute")
    assert battle.advance().team == "blue"
    assert battle.creature(0).action_points == 0


def test_an_attack_defaults_to_the_weapon_in_hand(battle):
    with rolling(battle, 7, 4):
        battle.act("mira", Action.attack(battle.creature(1), part="torso"))
    assert (battle.creature(1).hp, battle.creature(0).action_points, battle.actions) == (15, 2, 1)


def test_a_group_acts_in_any_order(yard):
    battle = scripted_start(yard, [1, 10, 10], humans="blue")
    assert battle.advance() == Turn("blue", (1, 2))
    battle.act(2, Action.defend())
    battle.act(1, Action.dash())
    battle.act(2, Action.end_turn())
    assert battle.advance() == Turn("blue", (1,))
    assert (battle.creature(1).action_points, battle.creature(1).movement, battle.creature(2).ac) == (2, 60, 14)


@pytest.mark.parametrize(
    ("creature", "action", "reason", "words"),
    [
        (0, Action.attack(2), "too_far", "Mira cannot attack thug 2: the target is 35 ft away, and must be at most 5"),
        (0, Action.attack(2, "gun"), "not_in_hand", "the gun is not in hand; draw it first"),
        (0, Action.attack(0), "wrong_side", "its own side"),
        (0, Action.attack(1, "blaed"), "malformed", 'did you mean "blade"'),
        (0, Action.attack(1, technique="cleave"), "malformed", 'no technique "cleave"'),
        (0, Action.attack(1, part="wing"), "malformed", 'no part "wing"'),
        (0, Action.attack(1, push=True), "cannot_push", "cannot be Pushed"),
        (0, Action.attack(9), "malformed", "from 0 to 2"),
        (0, Action.attack((5, 5), "blade"), "no_target", "needs another creature"),
        (0, Action.move((9, 5)), "too_far", "within the 30 ft"),
        (0, Action.move((4, 2)), "no_room", "no room"),
        (0, Action.move((-1, 10**30)), "malformed", "off the 10 by 6 map"),
        (0, Action.step((3, 3)), "too_far", "a Step is one cell"),
        (0, Action.stand(), "no_need", "not prone"),
        (0, Action.reload(), "no_need", "needs no reloading"),
        (0, Action.pick_up(), "no_need", "has not dropped"),
        (0, Action.shake_off("dazed"), "no_need", "does not have"),
        (0, Action.use("mend", 1), "wrong_side", "cannot be used on this target"),
        (0, Action("fly"), "malformed", "no verb"),
        (0, "attack", "malformed", "expected an Action"),
        (1, Action.attack(0), "not_its_turn", "not its turn"),
    ],
)
def test_an_illegal_action_says_why_and_changes_nothing(battle, creature, action, reason, words):
    before = pickle.dumps(battle)
    with pytest.raises(IllegalAction) as caught:
        battle.act(creature, action)
    assert words in str(caught.value)
    assert (caught.value.reason, caught.value.why) == (reason, battle.why_not(creature, action))
    assert pickle.dumps(battle) == before
    assert (battle.drain(), battle.can_undo) == ([], False)


def test_a_refusal_counts_the_points(battle):
    battle.spend(0, 2)
    assert battle.why_not(0, Action.attack(1, technique="lacerate")) == "that costs 2 AP, and it has 1"
    assert battle.why_not(0, Action.attack(1, technique="lacerate", push=True)) is None


def test_acting_before_any_turn_points_to_advance(yard):
    assert "call advance() first" in Battle(yard, 1, humans="red").why_not(0, Action.dash())


def test_a_gun_is_drawn_fired_and_reloaded(battle):
    battle.act(0, Action.draw("gun"))
    with rolling(battle, 1):
        battle.act(0, Action.attack(2))
    gun = battle.creature(0).weapons[1]
    assert (gun.in_hand, gun.loaded, gun.capacity, gun.spare, gun.reach) == (True, 1, 2, 3, 200)
    battle.act(0, Action.reload())
    gun = battle.creature(0).weapons[1]
    assert (gun.loaded, gun.spare) == (2, 2)


def test_an_attack_on_a_cell_finds_a_weapon_for_it(battle):
    battle.act(0, Action.attack((6, 0)))
    assert battle.creature(0).weapons[2].loaded == 0


def test_an_ability_falls_to_its_user(battle):
    battle.damage(0, 10)
    with rolling(battle, 3):
        battle.act(0, Action.use("mend"))
    assert (battle.creature(0).hp, battle.creature(0).abilities[0].uses_left) == (33, 1)


@pytest.fixture
def asked(battle):
    battle.ask_reactions = True
    battle.act(0, Action.move((0, 3)))
    return battle


def test_a_reaction_waits_for_its_answer(asked):
    question = asked.advance()
    assert question == Question("blue", 1, 0, ("provoked",), (Action.attack(0, "blade"),))
    assert asked.legal_actions(0) == []
    assert "thug 1 has a question" in asked.why_not(0, Action.end_turn())
    assert "must answer" in asked.why_not(1, Action.dash())
    with rolling(asked, 15, 1):
        asked.answer(Action.attack(0))
    assert (asked.creature(0).hp, asked.creature(0).cell, asked.creature(1).reaction_points) == (39, (0, 3), 0)
    assert asked.advance() == Turn("red", (0,))
    with pytest.raises(AffrayError, match="no question"):
        asked.answer(None)


def test_a_reaction_can_be_declined(asked):
    with rolling(asked):
        asked.answer(None)
    assert (asked.creature(0).cell, asked.creature(1).reaction_points) == ((0, 3), 2)


def test_the_ais_answer_gives_the_ais_result(battle):
    unasked = battle.clone()
    unasked.act(0, Action.move((0, 3)))
    battle.ask_reactions = True
    battle.act(0, Action.move((0, 3)))
    handed_over = battle.clone()
    battle.answer(battle.suggest(1))
    handed_over.set_ai("blue", "tactical")
    handed_over.advance()
    assert battle.digest == unasked.digest == handed_over.digest


@pytest.mark.parametrize("creature", [0, 1])
def test_removing_either_party_drops_the_question(asked, creature):
    asked.remove(creature)
    assert not isinstance(asked.advance(), Question)


def test_a_clone_goes_its_own_way(yard):
    battle = Battle(yard, 1)
    battle.tick()
    digest = battle.digest
    twins = [battle.clone(), battle.clone(seed=1), battle.clone(seed=1), battle.clone(seed=2)]
    same, first, again, second = (twin.run().digest for twin in twins)
    assert battle.digest == digest
    assert battle.run().digest == same != first == again != second


def test_undo_takes_back_actions_one_by_one(battle):
    scenes = []
    for action in (Action.attack(1), Action.move((0, 3)), Action.end_turn()):
        scenes.append((battle.scene(), battle.digest))
        battle.act(0, action)
    while battle.can_undo:
        battle.undo()
        assert (battle.scene(), battle.digest) == scenes.pop()
    assert not scenes
    with pytest.raises(AffrayError, match="nothing to undo"):
        battle.undo()


def test_undo_unmakes_what_the_host_did(battle):
    before = battle.scene()
    battle.checkpoint()
    ogre = battle.spawn("ogre", "blue", (6, 3), name="Grub")
    battle.set_terrain((0, 0), "wall")
    battle.set_ai("blue", "random")
    battle.undo()
    assert battle.scene() == before
    assert battle.teams[1].ai == "random"
    with pytest.raises(AffrayError, match="no creature 3"):
        _ = ogre.hp
    with pytest.raises(AffrayError, match="no unit is named"):
        battle.creature("Grub")


@pytest.mark.parametrize("faces", [(), (1, 1), (21,)])
def test_a_script_must_fit_exactly(battle, faces):
    with pytest.raises(AssertionError), rolling(battle, *faces):
        battle.act(0, Action.attack(1))


@pytest.mark.parametrize(
    "arguments", [{"scenario": 7}, {"seed": -1}, {"battle": 1.5}, {"humans": ["gren"]}, {"humans": True}]
)
def test_bad_arguments_are_refused(yard, arguments):
    with pytest.raises(AffrayError):
        Battle(**{"scenario": yard} | arguments)
