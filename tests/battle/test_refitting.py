"""`modify`, `set_team`, `restock` and `roll`."""

import json
import pickle
import random
from collections import Counter

import esper
import pytest

from affray import Action, AffrayError, Battle, Question, Replay, Turn, events, spec
from affray._battle.scripting import rolling, scripted_start
from affray.ecs import ActionPoints, Intent, Size
from affray.systems import TacticsProcessor


def reloaded(battle):
    return pickle.loads(pickle.dumps(battle))


def weapon(creature, name):
    return next(each for each in creature.weapons if each.name == name)


def spend_supplies(battle):
    """Mira fires twice, reloads from her 3 spare rounds, fires again, and mends once."""
    battle.damage("Mira", 10)
    battle.modify(1, hp=500)
    battle._editor(0).set_ap(20)
    shot = Action.attack(1, "gun")
    for action in (Action.draw("gun"), shot, shot, Action.reload(), shot, Action.use("mend")):
        battle.act("Mira", action)
    return battle.creature("Mira")


def test_it_is_the_same_creature_with_other_numbers(battle):
    mira, entity = battle.creature("Mira"), battle.entity("Mira")
    battle.damage(mira, 9, part="torso")
    battle.apply_condition(mira, "frightened", rounds=3)
    battle.act(mira, Action.defend())
    before, hit = mira.figure(), battle.odds(mira, Action.attack(1)).hit
    battle.modify("Mira", Proficiency=5, defense=1)
    assert (mira.entry.proficiency, mira.ac, battle.entity(mira)) == (5, before.ac + 1, entity)
    assert battle.odds(mira, Action.attack(1)).hit == pytest.approx(hit + 0.1)
    battle.modify(mira, proficiency=3, defense=0)
    assert (mira.figure(), battle.decision) == (before, Turn("red", (0,)))


def test_only_that_creature_changes(battle):
    battle.modify(1, soak=9)
    assert [each.entry.soak for each in (battle.creature(1), battle.creature(2), battle.spawn("thug", "blue"))] == [
        9,
        1,
        1,
    ]


def test_it_fights_as_if_the_scenario_had_said_so(yard):
    keys = {"weapons": ["longbow", "dagger"], "techniques": [], "armor": "chainmail", "speed": 40, "hp": 55}
    battle = Battle(yard, 3)
    battle.modify("Mira", **keys)
    written = Battle(yard.with_changes({f"creatures.hero.{key}": value for key, value in keys.items()}), 3)
    assert (battle.run().actions, battle.scene()) == (written.run().actions, written.scene())


def test_supplies_follow_their_names(battle):
    mira = spend_supplies(battle)
    battle.modify(mira, weapons=["blade", "spear", "gun"], abilities=["rage", "mend"])
    gun = weapon(mira, "gun")
    assert (gun.in_hand, gun.loaded, gun.spare, mira.abilities[1].uses_left) == (True, 1, 1, 1)
    battle.modify(mira, weapons=["spear", "gun"])
    assert (weapon(mira, "spear").in_hand, weapon(mira, "gun").loaded) == (True, 1)


def test_a_technique_waits_for_a_weapon_that_allows_it(battle, yard):
    mira, lacerate = battle.creature("Mira"), Action.attack(1, technique="lacerate")
    battle.modify(mira, weapons=["gun"])
    battle.modify(mira, will=1)
    assert (mira.techniques, "cannot use" in battle.why_not(mira, lacerate)) == ((), True)
    assert reloaded(battle).creature(0).entry == Battle(yard).spawn(mira.export(), "red").entry == mira.entry
    with pytest.raises(AffrayError, match=r"techniques\[0\]: none of its weapons"):
        battle.modify(1, weapons=["gun"], techniques=["lacerate"])
    battle.modify(mira, weapons=["blade"])
    assert battle.why_not(mira, lacerate) is None


def test_a_dropped_weapon_stays_on_the_ground(battle):
    hook = {"weapons": {"hook": {"damage": 1, "on_hit": [{"disarm": True}]}}}
    battle.modify("Mira", weapons=["hook"], attack_bonus=50, entries=hook)
    battle.modify(1, soak=0)
    battle.act("Mira", Action.attack(1))
    battle.modify(1, weapons=["spear", "blade"])
    assert [(each.in_hand, each.dropped_at) for each in battle.creature(1).weapons[:2]] == [
        (True, None),
        (False, (2, 1)),
    ]
    battle.modify(1, weapons=["blade"])
    assert not any(each.in_hand for each in reloaded(battle).creature(1).weapons)


def test_new_hit_points_keep_the_damage_and_the_status(battle):
    mira, thug = battle.creature(0), battle.creature(1)
    battle.damage(mira, 5, part="torso")
    battle.modify(mira, hp=80)
    assert (mira.hp, mira.max_hp) == (75, 80)
    assert {part.name: part.max_hp - part.hp for part in mira.parts if part.hp != part.max_hp} == {"torso": 5}
    battle.damage(mira, 10, nonlethal=True)
    battle.modify(mira, hp=3)
    assert (mira.status, mira.hp, mira.nonlethal) == ("active", 1, 0)
    battle.damage(thug, 20, nonlethal=True), battle.damage(2, 20)
    battle.modify(thug, hp=60), battle.modify(2, hp=60)
    assert (thug.status, battle.creature(2).status, battle.creature(2).hp) == ("unconscious", "dead", 0)
    with rolling(battle, 4, 6):
        battle.modify(mira, hp="2d6+10")
        battle.modify(mira, hp="2d6+10", will=1)
    assert (mira.max_hp, reloaded(battle).digest) == (20, battle.digest)


def test_a_new_body_keeps_the_wounds_of_parts_of_the_same_name(battle):
    blob = {"bodies": {"blob": {"parts": {"mass": {"share": 70}, "head": {"share": 30}}}}}
    for part in (0, 2):
        battle._editor(1).wound(part)
    battle._editor(0).order(battle._lexicon.order(battle._editor(0), Action.attack(1, part="left_leg")))
    battle.modify(1, body="blob", entries=blob)
    assert [(part.name, part.hp, part.wounded) for part in battle.creature(1).parts] == [
        ("mass", 14, False),
        ("head", 0, True),
    ]
    assert (battle._editor(0).intent, reloaded(battle).scene()) == (None, battle.scene())


def test_innate_conditions_change_and_an_immunity_cures(battle):
    def names():
        return {each.name for each in battle.creature(1).conditions}

    battle.apply_condition(1, "frightened"), battle.apply_condition(1, "prone")
    battle.modify(1, conditions=["hasted"], immune=["frightened"])
    assert names() == {"prone", "hasted"}
    battle.modify(1, conditions=[])
    assert names() == {"prone"}


def test_size_and_action_points_combine_with_other_keys_in_any_order(battle):
    entity, thug = battle.attach(2), battle.creature(2)
    battle.modify(thug, soak=4, action_points=5)
    esper.component_for_entity(entity, Size).name = "large"
    esper.component_for_entity(entity, ActionPoints).maximum = 2
    battle.modify(thug, will=2)
    assert (thug.size, len(thug.cells), thug.reach, thug.entry.soak, thug.max_action_points) == ("large", 4, 10, 4, 2)
    battle.modify(thug, size="small", action_points=None)
    assert (battle.creature_at((9, 2)), thug.reach, thug.max_action_points) == (None, 5, 3)
    assert reloaded(battle).creature(2).entry == thug.entry
    battle.close()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"proficency": 1}, 'did you mean "proficiency"'),
        ({"weapons": ["longswrod"], "hp": 5}, r'^weapons\[0\]: unknown weapon "longswrod"'),
        ({"hp": 0}, "hp"),
        ({"speed": object()}, "speed"),
        ({"size": "large", "hp": "3d6", "weapons": ["spear"]}, "no room"),
        ({"type": "object"}, "cannot become an object"),
        ({"entries": {"weapons": {"gun": {"damage": 1}}}}, "different entry"),
        ({"entries": 3}, "entries are tables"),
    ],
)
def test_a_bad_change_is_refused_whole(battle, keys, words):
    before = battle.digest, battle.scenario, battle.scene()
    with pytest.raises(AffrayError, match=words):
        battle.modify("Mira", **keys)
    assert ((battle.digest, battle.scenario, battle.scene()), battle.drain()) == (before, [])


def test_repeating_changes_adds_no_kinds(battle):
    for _ in range(5):
        for name in ("spear", "Longbow", "blade"):
            battle.modify(1, weapons=[name]), battle.modify(2, weapons=[name.upper()])
    assert (battle.columns().kinds, len(battle._compiled.additions)) == (("hero", "thug", "thug", "thug"), 2)


def test_undo_saves_replays_and_exports_carry_it(battle, yard, tmp_path):
    battle.record(), battle.checkpoint()
    digest, twin = battle.digest, battle.clone()
    entries = {
        "conditions": {"reeling": {"to_hit": -1}},
        "weapons": {"sap": {"damage": 2, "on_hit": [{"condition": "reeling"}]}},
    }
    battle.modify("Mira", weapons=["sap"], techniques=[], ranks={"firearms": 2}, meta={"a": [1]}, entries=entries)
    battle.act("Mira", Action.attack(1, "sap"))
    battle.replay().save(tmp_path / "a.replay")
    *_, (_, scene) = Replay.load(tmp_path / "a.replay").play()
    assert (scene.figures[0].weapons, reloaded(battle).scene()) == (battle.creature(0).weapons, battle.scene())
    veteran = Battle(yard, 2).spawn(json.loads(json.dumps(battle.creature(0).export())), "red")
    assert (veteran.entry, veteran.kind) == (battle.creature(0).entry, "hero")
    battle.undo(), battle.undo()
    assert (battle.digest, battle.scene()) == (digest, twin.scene())


def test_a_party_to_a_question_must_wait_and_others_need_not(battle):
    battle.ask_reactions = True
    battle.act(0, Action.move((0, 3)))
    question = battle.decision
    for party in (0, 1):
        with pytest.raises(AffrayError, match="is under way"):
            battle.modify(party, weapons=["spear"])
        with pytest.raises(AffrayError, match="is under way"):
            battle.set_team(party, ("blue", "red")[party])
    battle.modify(2, weapons=["spear", "dagger", "longbow", "club", "sling"]), battle.set_team(2, "red")
    assert isinstance(question, Question)
    assert reloaded(battle).decision == battle.decision == question
    battle.answer(question.options[0])
    assert battle.creature(0).cell == (0, 3)


def test_a_subscriber_can_modify_and_earlier_events_keep_their_names(battle):
    battle.subscribe(lambda event: battle.modify(event.creature, weapons=["spear"], techniques=[]), events.Acted)
    battle.act(0, Action.attack(1, technique="lacerate"))
    heard = battle.drain()
    assert (heard[0].action.technique, heard[-1].figure.weapons[0].name) == ("lacerate", "spear")


def test_an_order_that_names_no_weapon_outlasts_a_change(battle):
    intent = esper.component_for_entity(battle.attach(0), Intent)
    for action, left in ((Action.dash(), Action.dash()), (Action.attack(1, "gun"), None)):
        intent.action = action
        battle.modify(0, will=1 + (left is None))
        assert intent.action == left
    battle.close()


def test_a_turncoat_fights_for_its_new_team_and_may_decide_the_battle(battle):
    battle.set_team(1, "red")
    assert battle.drain() == [events.Updated(battle.creature(1).figure())]
    assert ([team.standing for team in battle.teams], battle.creature(1).team) == ([2, 1], "red")
    assert battle.why_not(0, Action.attack(1)) and not battle.danger(0) & {(1, 1)}
    battle.set_team(2, "red")
    assert battle.run().winner == "red"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("turncoat", [0, 1, 2])
def test_a_change_of_team_neither_gives_nor_takes_a_turn(yard, seed, turncoat):
    battle = scripted_start(yard.with_changes({"rules.victory": "host"}), [10, 10, 10], seed=seed, events=True)
    battle.tick()
    battle.set_team(turncoat, "blue" if turncoat == 0 else "red")
    assert (battle.creature(turncoat).acting, reloaded(battle).digest) == (False, battle.digest)
    while battle.round == 1:
        battle.tick()
    heard = battle.drain()
    first_round = heard[: heard.index(events.RoundBegan(2))]
    assert Counter(each.creature for each in first_round if isinstance(each, events.TurnBegan))[turncoat] == 1


def test_under_side_initiative_it_joins_its_new_teams_turn(yard):
    battle = scripted_start(yard.with_changes({"rules.initiative": "side"}), [18, 3])
    battle.set_team(2, "red")
    assert [group.creatures for group in battle.initiative_order()] == [(0, 2), (1,)]


def test_restock_gives_back_some_or_all(battle):
    mira = spend_supplies(battle)

    def supplies():
        return weapon(mira, "gun").loaded, weapon(mira, "gun").spare, mira.abilities[0].uses_left

    assert (supplies(), battle.restock(mira, "Gun", 1), supplies()) == ((1, 1, 1), 1, (1, 2, 1))
    assert (battle.restock(mira, "blade"), battle.restock(mira), supplies()) == (0, 3, (2, 3, 2))
    assert battle.drain()[-1] == events.Updated(mira.figure())
    for arguments, words in ((["gnu"], 'did you mean "gun"'), (["gun", -1], "amount")):
        with pytest.raises(AffrayError, match=words):
            battle.restock(mira, *arguments)


def test_rolls_are_the_battles_own(battle, yard):
    def rolls(each):
        return [each.roll("1d1000") for _ in range(5)]

    battle.checkpoint()
    twins = [battle.clone(), reloaded(battle), battle.clone(seed=5)]
    first = rolls(battle)
    battle.undo()
    assert [rolls(each) == first for each in (battle, *twins)] == [True, True, True, False]
    with rolling(battle, 2, 6, 5, 1, 3):
        assert (battle.roll("4d6kh3 - 1d4 + 2"), battle.roll(7)) == (12, 7)
    assert {battle.roll("1d6") for _ in range(200)} == {1, 2, 3, 4, 5, 6}
    with pytest.raises(AffrayError, match="dice"):
        battle.roll(["1d6"])


def test_rolls_disturb_neither_the_fight_nor_its_events(yard):
    battle, plain = Battle(yard, 1, events=True), Battle(yard, 1, events=True)
    while not battle.is_over:
        battle.roll("3d6")
        battle.tick()
    plain.run()
    assert battle.drain() == plain.drain()


CHANGES = [
    {"weapons": ["gun", "blade", "grenade"]},
    {"weapons": ["spear"], "abilities": []},
    {"weapons": [], "techniques": [], "abilities": ["rage", "mend"]},
    {"size": "large"},
    {"size": "tiny", "fly": 40},
    {"body": "quadruped", "hp": 9},
    {"body": "humanoid", "hp": "4d10", "fly": 0},
    {"speed": 0, "reach": 15},
]


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("count", [3, 40])
@pytest.mark.parametrize("seed", range(3))
def test_random_changes_leave_a_battle_that_a_save_and_a_scene_agree_with(yard, grid, count, seed):
    def meddle():
        id = chance.randrange(2 * count + 4)
        try:
            battle.modify(id, **chance.choice(CHANGES))
        except AffrayError as error:
            refusals.append(str(error))
        battle.restock(chance.randrange(2 * count))
        if chance.random() < 0.3:
            battle.set_team(id, chance.choice(["red", "blue"]))

    class Meddler(esper.Processor):
        def process(self, battle):
            meddle()

    units = {"teams.red.units": {"hero": count}, "teams.blue.units": {"thug": count}}
    units["teams.blue.waves"] = [{"round": 3, "units": {"thug": 4}}]
    rules = {"rules.grid": grid, "rules.victory": "host", "rules.max_rounds": 12}
    battle = Battle(yard.with_changes({"map": {"width": 20, "height": 16}, **units, **rules}), seed, events=True)
    chance, refusals, scene = random.Random(seed), [], battle.scene()
    with battle.world():
        esper.add_processor(Meddler(), TacticsProcessor.priority - 1)
    for tick in range(60):
        meddle()
        battle.tick()
        if tick % 20 == 19:
            assert reloaded(battle).run() == battle.clone().run()
    for event in battle.drain():
        scene.apply(event)
    assert (scene, [each for each in refusals if "no room" not in each]) == (battle.scene(), [])
    battle.close()


def test_an_entry_can_be_given_as_a_model(battle):
    battle.modify(1, weapons=["fork"], entries={"weapons": {"fork": spec.Weapon(damage="1d4", reach=10)}})
    assert battle.creature(1).weapons[0].reach == 10
