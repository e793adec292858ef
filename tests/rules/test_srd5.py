"""Each setting of which `srd5` is made, and its conditions."""

import pytest

import affray
from affray import Action, Scenario, events

HIT, MISS = 15, 2
AXE = {"axe": {"to_hit": 5, "damage": "1d12+3", "damage_ability": "none"}}
BOW = {"bow": {"kind": "fling", "to_hit": 4, "damage": "1d8", "range": 20, "max_range": 80}}
BREATH = {"area": {"shape": "cone", "size": 15, "save": "dexterity", "dc": 15}, "damage": 10}


@pytest.fixture
def srd5(fight):
    return lambda *fighters, **setting: fight(*fighters, include="srd5", **setting)


def duel(**sections):
    creatures = {"raider": {"hp": 15, "ac": 13, "weapons": ["axe"]}}
    teams = {"a": {"units": {"raider": 1}}, "b": {"units": {"guard": 1}}}
    return Scenario.from_dict({"weapons": AXE, "creatures": creatures, "teams": teams} | sections)


def test_it_gives_no_warning_and_is_no_bundled_scenario():
    assert duel(include="srd5").warnings == ()
    assert "srd5" not in affray.bundled_scenarios()


def test_a_printed_stat_block_is_warned_of_until_something_sets_its_points():
    [warning] = duel().warnings
    assert "creatures.raider" in warning and "srd5" in warning
    assert duel(rules={"action_points": 3}).warnings == ()
    assert duel().with_changes({"creatures.raider.action_points": 1}).warnings == ()


def test_what_was_dropped_is_warned_of_only_in_a_creature_that_is_fielded():
    scenario = duel(include="srd5").with_changes({"creatures.idler": {"hp": 1, "dropped": ["Nap"]}})
    assert scenario.warnings == ()
    [warning] = scenario.with_changes({"teams.a.units.idler": 1}).warnings
    assert "Nap" in warning


def test_one_action_and_a_free_draw(srd5):
    hero, foe = srd5({"weapons": ["club", "axe"]}, weapons=AXE)
    hero.do(Action.draw("axe"))
    assert hero.action_points == 1
    assert hero.attack(foe, rolls=[HIT, 4]).damage == [7]
    assert hero.cannot_attack(foe) == "no_points"


def test_a_reaction_attack_takes_the_one_reaction(srd5):
    hero, foe = srd5(None, {"weapons": ["club"]})
    hero.move(-2)
    foe._played(lambda: foe.battle.answer(foe.battle.decision.options[0]), [MISS])
    assert foe.reaction_points == 0


def test_a_critical_hit_rolls_every_die_twice_and_adds_the_rest_once(srd5):
    weapons = {"axe": AXE["axe"] | {"extra_damage": {"fire": "1d4+1"}}}
    passives = {"fury": {"extra_damage": "1d6 + self.strength"}}
    hero, foe = srd5({"weapons": ["axe"], "strength": 2, "passives": ["fury"]}, weapons=weapons, passives=passives)
    assert hero.battle.odds(hero, Action.attack(foe)).mean_damage == pytest.approx(0.8 * 18.5 + 0.05 * 12.5)
    hurt = hero.attack(foe, rolls=[20, 10, 6, 1, 2, 4, 3]).only(events.Damaged)
    assert (hurt.amount, hurt.multiplier) == (10 + 6 + 1 + 2 + 4 + 3 + 3 + 2 + 1, 1)


def test_the_story_of_a_critical_hit_adds_up(srd5):
    hero, foe = srd5({"weapons": ["axe"]}, weapons=AXE)
    hurt = hero.attack(foe, rolls=[20, 10, 6]).only(events.Damaged)
    assert (hurt.formula, hurt.amount, hurt.modifiers) == ("1d12+3 + 1d12", 19, ())


@pytest.mark.parametrize(
    ("face", "bonus", "taken"), [(1, 0, 10), (14, 0, 10), (15, 0, 5), (20, 9, 5), (1, 14, 5), (20, -6, 10)]
)
def test_a_save_has_two_degrees_and_a_success_avoids_the_effects(srd5, face, bonus, taken):
    abilities = {"breath": BREATH | {"effects": [{"condition": "blinded"}]}}
    hero, foe = srd5({"abilities": ["breath"]}, {"saves": {"dex": bonus}}, abilities=abilities)
    action = Action.use("breath", foe)
    odds, fails = hero.battle.odds(hero, action), min(14 - bonus, 20) / 20
    assert (odds.mean_damage, odds.rider) == pytest.approx((5 + 5 * fails, fails))
    log = hero.do(action, [face])
    assert (log.damage, log.save.save, foe.has) == ([taken], "dexterity", {"blinded"} if taken == 10 else set())


@pytest.mark.parametrize(
    ("joined", "save", "bonus"),
    [
        (True, "charisma", 1),
        (True, "wisdom", 7),
        (True, "will", 7),
        (True, "constitution", 5),
        (True, "reflex", 3),
        (False, "constitution", 2),
        (False, "reflex", 0),
        (False, "will", 4),
    ],
)
def test_six_saves(fight, joined, save, bonus):
    entry = {"charisma": 1, "constitution": 2, "dexterity": 3, "fortitude": 5, "will": 4, "saves": {"wisdom": 7}}
    abilities = {"hex": {"target": "enemy", "effects": [{"save": save, "dc": 10, "condition": "dazed"}]}}
    hero, foe = fight({"abilities": ["hex"]}, entry, abilities=abilities, rules={"ability_saves": joined})
    assert hero.do(Action.use("hex", foe), [10]).save.total == 10 + bonus


@pytest.mark.parametrize(
    ("own", "theirs", "net"),
    [
        (["invisible"], ["blinded", "restrained"], 1),
        (["poisoned"], ["blinded", "restrained"], 0),
        (["poisoned", "frightened", "prone"], [], -1),
        (["poisoned", "frightened"], ["prone"], 0),
    ],
)
def test_advantage_does_not_add_up_and_cancels(srd5, own, theirs, net):
    hero, foe = srd5({"conditions": own}, {"conditions": theirs})
    assert hero.attack(foe, rolls=[MISS] * (1 + abs(net))).roll.advantage == net


def test_a_rule_of_the_hosts_cancels_too(srd5):
    hero, foe = srd5({"conditions": ["poisoned"]})
    hero.battle.on("attack_roll")(lambda moment: moment.add("luck", advantage=3))
    assert hero.attack(foe, rolls=[MISS]).roll.advantage == 0


@pytest.mark.parametrize(("feet", "net"), [(5, -1), (10, 0), (20, 0), (25, -1), (75, -1)])
def test_long_range_and_point_blank_are_disadvantage(srd5, feet, net):
    hero, foe = srd5({"weapons": ["bow"]}, {"weapons": ["pike"]}, weapons=BOW, feet=feet)
    log = hero.attack(foe, rolls=[MISS] * (1 - net))
    assert (log.roll.advantage, log.modifiers) == (net, {"printed": 4})


@pytest.mark.parametrize(("conditions", "net"), [([], -1), (["stunned"], 0)])
def test_any_enemy_beside_the_shooter_hinders_it_and_a_melee_does_not(srd5, conditions, net):
    shooter, friend = {"weapons": ["bow"]}, {"weapons": ["club"]}
    picture = "OH..FA\n......"
    hero, foe, *_ = srd5(shooter, ally=friend, other={"conditions": conditions}, picture=picture, weapons=BOW)
    log = hero.attack(foe, rolls=[MISS] * (1 - net))
    assert (log.roll.advantage, log.bonuses) == (net, [4])


def test_areas_land_where_they_are_aimed(srd5):
    bomb = {"damage": 6, "range": 30, "area": {"type": "grenade", "size": 5}}
    flask = {"damage": 6, "range": 30, "area": {"type": "splash", "damage": 1}}
    hero, foe = srd5(
        {"weapons": ["bomb", "flask"], "action_points": 2}, weapons={"bomb": bomb, "flask": flask}, feet=20
    )
    assert hero.attack(foe, "bomb").damage == [6]
    assert hero.battle.odds(hero, Action.attack(foe, "flask")).damage == pytest.approx({1: 0.45, 6: 0.55})
    assert hero.attack(foe, "flask", rolls=[MISS]).damage == [1]


def test_large_creatures_reach_5_ft_unless_they_say_more(srd5):
    hero, foe = srd5({"size": "huge"}, {"size": "large", "reach": 10, "weapons": ["club"]}, feet=30)
    assert (hero.weapon("club").reach, foe.weapon("club").reach) == (5, 10)


@pytest.mark.parametrize(("feet", "net", "outcome"), [(5, 1, "critical_hit"), (15, 1, "hit")])
def test_hits_on_the_paralyzed_are_critical_from_beside_it(srd5, feet, net, outcome):
    hero, foe = srd5({"weapons": ["bow"]}, {"conditions": ["paralyzed"]}, weapons=BOW, feet=feet)
    dice = [3] * (2 if outcome == "critical_hit" else 1)
    assert hero.battle.odds(hero, Action.attack(foe)).mean_damage == pytest.approx(
        0.9375 * 9 if feet == 5 else (0.9375 + 0.0975) * 4.5
    )
    roll = hero.attack(foe, rolls=[HIT, MISS, *dice]).roll
    assert (roll.advantage, roll.outcome) == (net, outcome)


@pytest.mark.parametrize(("condition", "rolls"), [("stunned", [20]), ("restrained", [20, 3])])
def test_the_held_dodge_badly(srd5, condition, rolls):
    hero, foe = srd5({"abilities": ["breath"]}, {"conditions": [condition]}, abilities={"breath": BREATH})
    assert hero.do(Action.use("breath", foe), rolls).damage == [10]


def test_the_prone_are_harder_to_shoot(srd5):
    hero, foe = srd5({"weapons": ["bow"]}, {"conditions": ["prone"]}, weapons=BOW, feet=15)
    assert hero.attack(foe, rolls=[HIT, MISS]).roll.advantage == -1


def test_surprise_lasts_one_turn(srd5):
    hero, _ = srd5()
    hero.suffer("surprised")
    assert hero.action_points == 0
    hero.end_turn()
    assert hero.has == set()


@pytest.mark.parametrize("ai", ["tactical", "brute"])
def test_an_ai_draws_for_nothing_and_attacks_in_the_same_turn(ai):
    scenario = duel(include="srd5", weapons=AXE | BOW, map={"rows": "..~~~~.."}).with_changes(
        {
            "creatures.raider.weapons": ["axe", "bow"],
            "teams.a": {"ai": ai, "units": {"raider": [[1, 0]]}},
            "teams.b": {"ai": "brute", "units": {"peasant": [[6, 0]]}},
            "rules.max_rounds": 1,
        }
    )
    battle = affray.Battle(scenario, seed=1, events=True)
    battle.run()
    assert [each.weapon for each in battle.drain() if isinstance(each, events.AttackRolled)] == ["bow"]


def test_degrees_are_two_or_four():
    with pytest.raises(affray.ScenarioError, match="must be 2 or 4"):
        duel(rules={"save_degrees": 3})
