"""The parts of the open rules that monsters' traits are made of."""

import pytest

import affray
from affray import Action, events

HIT, MISS = 15, 2
SWORD = {"sword": {"damage": 10}}
ARMED = {"weapons": ["sword"]}
BLAST = {"area": {"shape": "cone", "size": 15, "save": "reflex", "dc": 11}, "damage": 20}


def test_a_flyby_provokes_nobody(fight):
    hero, foe = fight({"passives": ["flyby"]}, {"weapons": ["club"]}, passives={"flyby": {"provokes": False}})
    assert hero.move(-2).only(events.Moved) and not foe.offered


def test_nothing_heals_one_without_healing(fight):
    hero, _ = fight({"current_hp": 50, "conditions": ["rot"]}, conditions={"rot": {"healing": False}})
    hero.battle.apply({"heal": 5, "temporary_hp": 5}, hero)
    assert (hero.hp, hero.temporary_hp) == (50, 0)


def test_one_without_extra_attacks_makes_its_first_roll_alone(fight):
    slow = {**ARMED, "multiattack": ["sword"] * 3, "conditions": ["slow"]}
    hero, foe = fight(slow, weapons=SWORD, conditions={"slow": {"extra_attacks": False}})
    assert hero.battle.odds(hero, Action.attack(foe, multiattack=True)).mean_damage == pytest.approx(5.5)
    assert hero.attack(foe, multiattack=True, rolls=[HIT]).damage == [10]


def test_one_without_free_actions_keeps_those_that_cost(fight):
    abilities = {name: {"cost": cost, "effects": [{"temporary_hp": 1}]} for name, cost in (("hum", 0), ("sing", 1))}
    slow = {"abilities": list(abilities), "conditions": ["slow"]}
    hero, _ = fight(slow, abilities=abilities, conditions={"slow": {"free_actions": False}})
    assert hero.battle.why_not(hero, Action.use("hum")) and not hero.battle.why_not(hero, Action.use("sing"))
    hero.battle.remove_condition(hero, "slow")
    assert not hero.battle.why_not(hero, Action.use("hum"))


@pytest.mark.parametrize(("face", "taken"), [(10, [10]), (11, [])])
@pytest.mark.parametrize(
    "blast", [BLAST, {"target": "enemy", "effects": [{"save": "reflex", "dc": 11, "damage": 20, "half_on_save": True}]}]
)
def test_evasion(fight, blast, face, taken):
    passives = {"evasion": {"when": "tagged(reflex)", "evasion": True}}
    tables = {"abilities": {"blast": blast}, "passives": passives, "rules": {"save_degrees": 2}}
    hero, foe = fight({"abilities": ["blast"]}, {"passives": ["evasion"]}, **tables)
    assert hero.battle.odds(hero, Action.use("blast", foe)).damage == pytest.approx({0: 0.5, 10: 0.5})
    log = hero.do(Action.use("blast", foe), [face])
    assert (log.damage, log.only(events.Triggered).passive) == (taken, "evasion")


def test_hits_on_one_that_has_not_acted_are_critical(fight):
    passives = {"ambush": {"when": "not other.acted", "critical": True}}
    hero, foe = fight({**ARMED, "passives": ["ambush"]}, weapons=SWORD, passives=passives)
    assert hero.attack(foe, rolls=[HIT]).damage == [20]
    hero.end_turn(), foe.end_turn()
    assert hero.attack(foe, rolls=[HIT]).damage == [10]


@pytest.mark.parametrize(("face", "ac", "taken"), [(10, 10, []), (11, 10, []), (12, 10, [10]), (20, 20, [10])])
def test_a_parry(fight, face, ac, taken):
    parry = {"on": "would_be_hit", "when": "melee and margin < 2", "cost": 2, "effects": [{"succeed": True}]}
    hero, foe = fight(ARMED, {"passives": ["parry"], "ac": ac}, weapons=SWORD, passives={"parry": parry})
    assert hero.battle.odds(hero, Action.attack(foe)).left_out == ("parry",)
    log = hero.attack(foe, rolls=[face])
    assert (log.damage, len(log.of(events.HitAverted)), foe.reaction_points) == (taken, 1 - len(taken), 2 * len(taken))


def test_the_host_can_parry(fight):
    hero, foe = fight(ARMED, weapons=SWORD)
    hero.battle.on("would_be_hit")(lambda moment: moment.margin == 5 and moment.succeed())
    assert [hero.attack(foe, rolls=[face]).damage for face in (15, 16)] == [[], [10]]


def test_a_stench_meets_each_turn_as_it_starts(fight):
    stench = {"on": "other_turn_start", "when": "distance <= 10", "effects": [{"to": "other", "damage": 3}]}
    hero, foe = fight({"passives": ["stench"]}, passives={"stench": stench})
    assert (hero.end_turn().damage, foe.lost, foe.end_turn().damage) == ([3], 3, [])


@pytest.mark.parametrize(("conditions", "rolls", "taken"), [([], [HIT], 10), (["off_balance"], [HIT, HIT], 15)])
def test_a_formula_knows_the_rolls_advantage(fight, conditions, rolls, taken):
    passives = {"sneak": {"when": "advantage > 0 and self.acting", "extra_damage": 5}}
    hero, foe = fight({**ARMED, "passives": ["sneak"]}, {"conditions": conditions}, weapons=SWORD, passives=passives)
    assert max(hero.battle.odds(hero, Action.attack(foe)).damage) == taken
    assert hero.attack(foe, rolls=rolls).damage == [taken]


def test_a_grappler_can_attack_only_the_one_that_it_holds(fight):
    hold = {"condition": "immobilized", "tied": "reach", "escape_dc": 12}
    coil = {"damage": 1, "when": "self.holding == 0 or other.tied(immobilized)", "on_hit": [hold]}
    hero, foe, other = fight({"weapons": ["coil"]}, picture="OHF\n...", weapons={"coil": coil})
    other.suffer("immobilized")
    hero.attack(foe, rolls=[HIT])
    assert (hero.cannot_attack(other), hero.attack(foe, rolls=[HIT]).damage) == ("test_fails", [1])


def test_two_breaths_share_one_recharge(fight):
    breath = {"target": "enemy", "damage": 1, "recharge": 5, "shares": "breath"}
    hero, foe = fight({"abilities": ["fire", "frost"]}, abilities={"fire": breath, "frost": breath})
    hero.do(Action.use("fire", foe))
    for face, reason in ((4, "not_recharged"), (5, None)):
        assert hero.refusal(Action.use("frost", foe)) == "not_recharged"
        hero.end_turn()
        rolled = foe.end_turn([face]).only(events.RechargeRolled)
        assert (rolled.name, rolled.passed) == ("breath", reason is None)
    assert hero.do(Action.use("frost", foe)).damage == [1]


def test_one_legendary_action_follows_a_turn_and_finds_the_nearest_enemy(fight):
    legendary = {"on": "other_turn_end", "per_turn": 1, "shares": "legend"}
    passives = {
        "tail": legendary | {"effects": [{"to": "nearest", "within": 30, "when": "not other.has(prone)", "damage": 2}]},
        "wing": legendary | {"effects": [{"to": "enemies", "within": 30, "damage": 7}]},
    }
    hero, foe, ally = fight(
        {"conditions": ["prone"]}, {"passives": list(passives)}, picture="A.HF\n....", passives=passives
    )
    hero.end_turn()
    assert (hero.lost, ally.lost, foe.lost) == (0, 2, 0)


@pytest.mark.parametrize(("feet", "after"), [(30, 10), (15, 5), (5, 5)])
def test_an_advance_out_of_turn(fight, feet, after):
    stalk = {"on": "other_turn_end", "effects": [{"to": "nearest", "within": 60, "advance": 20}]}
    hero, foe = fight(None, {"passives": ["stalk"]}, feet=feet, passives={"stalk": stalk})
    hero.end_turn()
    assert hero.battle.distance(hero, foe) == after


def test_a_kill_passes_over_all_that_would_keep_it_up(fight):
    weapons = {"sword": {"damage": 10, "on_hit": [{"save": "will", "dc": 11, "kill": True}]}}
    hero, foe = fight(ARMED, {"passives": ["last_stand", "bulwark"], "death_saves": True}, weapons=weapons)
    assert hero.battle.odds(hero, Action.attack(foe)).kill == pytest.approx(0.55 * 0.5)
    hero.attack(foe, rolls=[HIT, 10])
    assert foe.status == "dead"


def test_a_bite_drains_and_leeches_only_its_own_damage(fight):
    bite = {"damage": 8, "damage_type": "necrotic", "drain": True, "leech": True}
    weapons = {"sword": {"damage": 10, "on_hit": [bite]}}
    hero, foe = fight({**ARMED, "current_hp": 50}, {"resist": {"necrotic": "half"}}, weapons=weapons)
    hero.attack(foe, rolls=[HIT])
    assert (hero.hp, foe.hp, foe.max_hp) == (54, 86, 96)


@pytest.mark.parametrize(
    ("face", "immune", "has"), [(12, [], set()), (8, [], {"dazed"}), (7, [], {"slowed"}), (7, ["slowed"], {"dazed"})]
)
def test_a_save_that_fails_by_five_gives_a_worse_condition(fight, face, immune, has):
    sting = {"save": "will", "dc": 12, "condition": "dazed", "critical": {"margin": 5, "condition": "Slowed"}}
    abilities = {"sting": {"target": "enemy", "effects": [sting]}}
    hero, foe = fight({"abilities": ["sting"]}, {"immune": immune}, abilities=abilities, rules={"save_degrees": 2})
    hero.do(Action.use("sting", foe), [face])
    assert foe.has == has


def test_a_condition_counts_as_another(fight):
    tables = {
        "conditions": {"nausea": {"to_hit": -1, "counts_as": "Poisoned"}},
        "passives": {"glee": {"when": "other.has(poisoned)", "extra_damage": 1}},
    }
    hero, foe = fight({**ARMED, "immune": ["poisoned"], "passives": ["glee"]}, weapons=SWORD, **tables)
    assert (hero.suffer("nausea"), foe.suffer("nausea")) == (False, True)
    assert hero.attack(foe, rolls=[HIT]).damage == [11]
    hero.battle.apply({"cure": "poisoned"}, foe)
    assert foe.has == set()


def test_an_ally_shakes_a_sleeper_awake(fight):
    conditions = {"drowsy": {"ends": "never", "action_points": -100, "aid_cost": 1}}
    sleeper = {"weapons": ["club"], "conditions": ["drowsy", "blessed"]}
    hero, foe, ally = fight(None, sleeper.copy(), ally=sleeper, picture="A..H..F\n.......", conditions=conditions)
    wake, battle = Action.shake_off("drowsy", ally), hero.battle
    refused = [wake, Action.shake_off("drowsy", foe), Action.shake_off("blessed", ally)]
    assert list(map(hero.refusal, refused)) == ["too_far", "wrong_side", "cannot_be_shaken_off"]
    hero.do(battle.suggest(hero))
    assert battle.suggest(hero) == wake == battle.decode(hero, battle.encode(hero, wake))
    assert wake in battle.legal_actions(hero)
    told = battle.scene().describe(hero.do(wake).only(events.Acted))
    assert (told, ally.has) == ("Hero rids ally of Drowsy (1 AP).", {"blessed"})


def test_a_roar_in_a_multiattack_reaches_as_far_as_its_weapons(fight):
    abilities = {"roar": {"effects": [{"to": "enemies", "within": 60, "condition": "frightened"}]}}
    beast = {"weapons": ["pike"], "multiattack": ["roar", "pike"]}
    hero, foe, other = fight(beast, picture="H.F...O\n.......", abilities=abilities)
    assert hero.cannot_attack(other, multiattack=True) == "too_far"
    hero.attack(foe, multiattack=True, rolls=[MISS])
    assert foe.has == other.has == {"frightened"}


def test_a_wide_stream(fight):
    abilities = {"bolt": {"area": {"shape": "line", "size": 50, "width": 10}, "damage": 1}}
    hero, foe = fight({"abilities": ["bolt"]}, abilities=abilities)
    assert len(hero.do(Action.use("bolt", foe)).only(events.AreaCovered).cells) == 19


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"passives.p": {"when": "other.tied(pron)", "ac": 1}}, 'did you mean "prone"'),
        ({"passives.p": {"on": "hit", "effects": [{"heal": 1, "leech": True}]}}, "needs damage"),
        ({"passives.p": {"on": "hit", "effects": [{"succeed": True}]}}, "would_be_hit"),
        ({"conditions.c": {"counts_as": ["poisned"]}}, 'did you mean "poisoned"'),
        ({"abilities.a": {"area": {"width": 10}, "damage": 1}}, "is for a stream"),
    ],
)
def test_slips_are_refused(changes, message):
    with pytest.raises(affray.ScenarioError, match=message):
        affray.load("duel").with_changes(changes)
