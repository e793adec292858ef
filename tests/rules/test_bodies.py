"""Pools, the size table, called shots and wounds."""

from collections import Counter

import pytest

from affray import Action, Scenario, ScenarioError, events

LEGS = {"left_leg", "right_leg"}
ARMS = {"left_arm", "right_arm"}
CORE = {"head", "torso"}
SHINS = {"left_lower_leg", "right_lower_leg"}
FEET = {"left_foot", "right_foot"}
WHOLE = CORE | ARMS | LEGS | SHINS | FEET
ZONES = {
    "all": WHOLE,
    "no head": WHOLE - {"head"},
    "no legs": CORE | ARMS,
    "core": CORE,
    "legs": LEGS | SHINS | FEET,
    "shins": LEGS | SHINS | FEET,
    "feet": LEGS | FEET,
}
BANDS = ("small", "medium", "large", "huge", "gargantuan")
TABLE = {
    "small": "all, no head, legs, shins, feet",
    "medium": "no legs, all, legs, shins, feet",
    "large": "core, core, all, all, legs",
    "huge": "core, core, all, all, no head",
    "gargantuan": "core, core, core, no legs, all",
}
WOUNDS = {"wounds": True}
FRAIL = {"hp": 20}  # Head 3, torso 7, arms 2, legs 3.


def exposed(attacker, target, weapon=None):
    return set(attacker.battle.reachable_parts(attacker, Action.attack(target, weapon))) & WHOLE


def cripple(hero, foe, part, weapon=None):
    """A hit that empties one of a FRAIL creature's lesser pools, and a failed save."""
    return hero.attack(foe, weapon, part=part, rolls=[15, 3, 10])


@pytest.mark.parametrize(
    ("body", "hp", "pools"),
    [
        ("humanoid", 100, [15, 35, 10, 10, 15, 15]),
        ("humanoid", 13, [2, 5, 1, 1, 2, 2]),
        ("humanoid", 1, [0, 1, 0, 0, 0, 0]),
        ("stout", 200, [20, 80, 15, 15, 35, 35]),
        ("four_armed", 100, [16, 28, 7, 7, 7, 7, 14, 14]),
        ("winged", 100, [12, 30, 8, 8, 12, 12, 9, 9]),
        ("tailed", 100, [14, 32, 9, 9, 13, 13, 10]),
        ("quadruped", 100, [14, 42, 11, 11, 11, 11]),
    ],
)
def test_pools_follow_the_shares_and_add_up(on_squares, body, hp, pools):
    _, foe = on_squares(foe={"body": body, "hp": hp})
    assert list(foe.pools.values()) == pools


def test_a_body_of_ones_own(fight):
    parts = {"cap": {"share": 70, "zone": "head"}, "stalk": {"share": 30, "zone": "leg", "wound": "immobilized"}}
    hero, foe = fight(foe={"body": "mushroom", "hp": 10}, bodies={"mushroom": {"parts": parts}}, rules=WOUNDS)
    cripple(hero, foe, "stalk")
    assert (foe.pools, foe.has) == ({"cap": 7, "stalk": 0}, {"immobilized"})


def test_shares_must_total_100(on_squares):
    with pytest.raises(ScenarioError, match="100"):
        on_squares(bodies={"odd": {"extends": "humanoid", "parts": {"tail": {"share": 10, "zone": "tail"}}}})


@pytest.mark.parametrize(("body", "part"), [("humanoid", "head"), ("tailed", "tail"), ("four_armed", "lower_left_arm")])
def test_a_called_shot_has_no_penalty_and_comes_off_the_part(fight, body, part):
    hero, foe = fight(foe={"body": body})
    before = foe.pools
    assert hero.attack(foe, part=part, rolls=[10, 4]).bonuses == [0]
    assert (foe.lost, foe.pools) == (4, before | {part: before[part] - 4})


def test_a_foot_draws_on_the_leg(fight):
    hero, foe = fight()
    hero.attack(foe, part="left_foot", rolls=[10, 4])
    assert foe.pools["left_leg"] == 11


def test_only_the_total_decides_defeat(fight):
    hero, foe = fight(foe=FRAIL)
    hero.attack(foe, part="head", rolls=[15, 6])
    assert (foe.pools["head"], foe.hp, foe.status, foe.has) == (0, 14, "active", set())


def test_an_uncalled_hit_strikes_a_reachable_part_by_its_share(on_squares):
    flail = {"damage": 1, "attacks": 16}
    hero, foe = on_squares({"action_points": 100}, {"size": "small", "hp": 10**6}, weapons={"club": flail})
    hits = [blow for _ in range(100) for blow in hero.attack(foe, rolls=[15] * 16).of(events.Damaged)]
    struck = Counter(blow.part for blow in hits)
    shares = {"head": 15, "torso": 35, "left_arm": 10, "right_arm": 10}
    assert struck == pytest.approx({part: share / 70 * len(hits) for part, share in shares.items()}, abs=60)


@pytest.mark.parametrize("attacker", BANDS)
@pytest.mark.parametrize("target", BANDS)
def test_the_size_table(on_squares, attacker, target):
    hero, foe = on_squares({"size": attacker, "weapons": ["club", "rifle"]}, {"size": target}, feet=40)
    assert exposed(hero, foe, "club") == ZONES[TABLE[attacker].split(", ")[BANDS.index(target)]]
    assert exposed(hero, foe, "rifle") == WHOLE


@pytest.mark.parametrize(
    ("attacker", "target", "zones"),
    [
        ("fine", "tiny", "all"),
        ("tiny", "medium", "no head"),
        ("medium", "colossal", "feet"),
        ("colossal", "huge", "no legs"),
    ],
)
def test_sizes_beyond_the_table_count_as_its_ends(fight, attacker, target, zones):
    hero, foe = fight({"size": attacker}, {"size": target}, feet=45)
    assert exposed(hero, foe) == ZONES[zones]


def test_a_part_out_of_reach_cannot_be_called(fight):
    hero, foe = fight(foe={"size": "large"})
    assert hero.cannot_attack(foe, part="head") == "part_out_of_reach"
    assert hero.attack(foe, rolls=[15, 1]).only(events.Damaged).part in LEGS


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [({"fly": 30}, {}), ({"conditions": ["climbing"]}, {}), ({}, {"conditions": ["prone"]})],
)
def test_an_aid_or_a_prone_target_lifts_the_limits(fight, mine, theirs):
    hero, foe = fight(mine, {"size": "large", **theirs})
    assert exposed(hero, foe) == WHOLE


def test_a_scenario_can_change_the_size_table(fight):
    hero, foe = fight(foe={"size": "large"}, rules={"reachable": {"medium": {"large": ["torso"]}}})
    assert exposed(hero, foe) == {"torso"}


def test_rage_forbids_called_shots(fight):
    hero, foe = fight({"conditions": ["raging"]})
    assert hero.cannot_attack(foe, part="head") == "no_focus"


@pytest.mark.parametrize(("posture", "faces"), [([], {3, 6, 9}), (["arms_raised"], {2, 6, 10})])
def test_the_aiming_square_follows_posture(fight, posture, faces):
    hero, foe = fight({"action_points": 10}, {"conditions": posture}, rules={"aiming": "square"})
    logs = {face: hero.attack(foe, part="left_arm", rolls=[15, face, 1]) for face in range(1, 11)}
    assert {face for face, log in logs.items() if log.only(events.Aimed).found} == faces
    assert {logs[face].only(events.Damaged).part for face in faces} == {"left_arm"}
    assert foe.lost == 10


@pytest.mark.parametrize(("square", "found"), [([3, 9], True), ([3, 4], False), ([4], False)])
def test_a_detail_needs_both_rolls(fight, square, found):
    hero, foe = fight(rules={"aiming": "square"})
    assert hero.attack(foe, part="left_hand", rolls=[15, *square, 1]).only(events.Aimed).found == found


def test_a_miss_and_an_uncalled_hit_roll_no_square(fight):
    hero, foe = fight(rules={"aiming": "square"})
    assert hero.attack(foe, part="head", rolls=[2]).damage == []
    assert hero.attack(foe, rolls=[15, 1]).damage == [1]


def test_wounds_are_on_by_default():
    assert Scenario.from_dict({"teams": {"red": {}, "blue": {}}}).rules.wounds


@pytest.mark.parametrize(("face", "wounded"), [(11, set()), (10, {"dazed"})])
def test_a_part_left_at_0_calls_for_a_fortitude_save(fight, face, wounded):
    hero, foe = fight(foe={**FRAIL, "fortitude": 1}, rules=WOUNDS)
    hero.attack(foe, part="head", rolls=[15, 2])
    save = hero.attack(foe, part="head", rolls=[15, 5, face]).save
    assert (save.save, save.dc, foe.has) == ("fortitude", 12, wounded)


def test_no_save_follows_a_soaked_or_nonlethal_hit_or_an_old_wound(fight):
    hero, foe = fight({"action_points": 5}, {**FRAIL, "soak": 1}, rules=WOUNDS)
    hero.attack(foe, part="head", rolls=[15, 4, 20])
    hero.attack(foe, part="head", rolls=[15, 1])
    hero.attack(foe, "unarmed", part="head", rolls=[15, 2])
    hero.attack(foe, part="head", rolls=[15, 2, 2])
    assert hero.attack(foe, part="head", rolls=[15, 2]).damage == [1]


def test_a_wound_tells_only_when_the_action_ends(fight):
    hero, foe = fight({"weapons": ["pistol"]}, {**FRAIL, "dexterity": 3}, rules=WOUNDS)
    log = hero.attack(foe, part="head", rolls=[15, 3, 2, 12])
    assert ([roll.against for roll in log.rolls], foe.ac) == ([13, 13], 10)


def test_a_wounded_torso_is_chest_trauma(fight):
    hero, foe = fight({"strength": 4}, FRAIL, rules=WOUNDS)
    cripple(hero, foe, "torso")
    hero.end_turn()
    assert foe.action_points == 2


@pytest.mark.parametrize(
    ("arm", "weapon", "advantage"),
    [("right_arm", "club", -1), ("left_arm", "club", 0), ("left_arm", "greatclub", -1), ("right_arm", "bite", 0)],
)
def test_a_wounded_arm_weakens_what_it_wields(fight, arm, weapon, advantage):
    hero, foe = fight(foe={**FRAIL, "weapons": [weapon]}, rules=WOUNDS)
    cripple(hero, foe, arm)
    hero.end_turn()
    assert foe.attack(hero, rolls=[1] * (1 - advantage)).roll.advantage == advantage


def test_one_leg_slows_and_every_leg_leaves_5_ft(fight):
    hero, foe = fight(foe=FRAIL, rules=WOUNDS)
    cripple(hero, foe, "left_leg")
    assert foe.speed == 15
    cripple(hero, foe, "right_leg")
    assert foe.speed == 5


def test_a_wounded_wing_ends_flight(fight):
    hero, foe = fight(foe={**FRAIL, "body": "winged", "fly": 60, "speed": 20}, rules=WOUNDS)
    assert foe.speed == 60
    cripple(hero, foe, "left_wing")
    assert foe.speed == 20


def test_only_healing_the_part_ends_a_wound(fight):
    hero, foe = fight(foe={**FRAIL, "abilities": ["mend"]}, abilities={"mend": {"heal": 1}}, rules=WOUNDS)
    hero.attack(foe, part="torso", rolls=[15, 1])
    cripple(hero, foe, "right_leg")
    hero.end_turn()
    assert foe.refusal(Action.shake_off("slowed")) == "cannot_be_shaken_off"
    foe.end_turn()
    hero.end_turn()
    foe.do(Action.use("mend"))
    assert (foe.has, foe.pools["right_leg"], foe.pools["torso"]) == (set(), 1, 6)


def test_a_wounded_off_arm_weakens_only_the_off_hand(fight):
    hero, foe = fight(foe={**FRAIL, "weapons": ["club"], "off_hand": "dagger"}, rules=WOUNDS)
    cripple(hero, foe, "left_arm")
    hero.end_turn()
    assert [roll.advantage for roll in foe.attack(hero, "club", off_hand="dagger", rolls=[1, 1, 1]).rolls] == [0, -1]


def test_a_body_with_no_part_in_reach_can_be_struck_anywhere(fight):
    hero, foe = fight(foe={"size": "huge", "body": "serpentine"}, feet=20)
    assert exposed(hero, foe) == CORE


def test_an_object_takes_no_wound_and_no_condition(fight):
    hero, foe, _ = fight({"techniques": ["backbreaker"]}, {**FRAIL, "type": "object"}, picture="HF..O", rules=WOUNDS)
    assert (hero.attack(foe, technique="backbreaker", part="head", rolls=[15, 6]).damage, foe.has) == ([6], set())
