import pytest

from affray import Action

GUNNER = {"weapons": ["rifle"]}
ARMED = {"weapons": ["club"]}


def reaches(fighter, target, feet, weapon=None, **manner):
    """Whether the attack is legal once the target is so far from the fighter, level with its widest row."""
    x, y = max(fighter.cells)
    fighter.battle.place(target, (x + feet // 5, y))
    assert fighter.battle.distance(fighter, target) == feet
    return fighter.battle.why_not(fighter, Action.attack(target, weapon, **manner)) is None


def span(fighter, target, weapon=None, **manner):
    """The least and greatest distance of an attack, which must be legal at all that lie between."""
    legal = [feet for feet in range(5, 125, 5) if reaches(fighter, target, feet, weapon, **manner)]
    assert legal == list(range(legal[0], legal[-1] + 5, 5))
    return legal[0], legal[-1]


@pytest.mark.parametrize(
    ("entry", "feet"),
    [
        *(({"size": size}, 5) for size in ("fine", "diminutive", "tiny", "small", "medium")),
        ({"size": "large"}, 10),
        ({"size": "huge"}, 15),
        ({"size": "gargantuan"}, 20),
        ({"size": "colossal"}, 30),
        ({"weapons": ["pike"]}, 10),
        ({"weapons": ["pike"], "size": "large"}, 15),
        ({"weapons": ["pike"], "reach": 15}, 20),
        ({"reach": 15}, 15),
        ({"weapons": ["lance"], "size": "huge"}, 10),
    ],
)
def test_everything_within_reach_can_be_struck(fight, entry, feet):
    hero, foe = fight(entry, feet=100, weapons={"lance": {"damage": "1d8", "reach": 10}})
    assert span(hero, foe) == (5, feet)


def test_a_reach_weapon_counts_only_while_it_is_wielded(fight):
    hero, foe = fight({"weapons": ["pike", "club"]}, feet=10)
    assert foe.cell in hero.battle.threatened(hero)
    hero.do(Action.draw("club"))
    assert foe.cell not in hero.battle.threatened(hero)
    assert (hero.cannot_attack(foe, "club"), hero.cannot_attack(foe, "pike")) == ("too_far", "not_in_hand")


@pytest.mark.parametrize(("weapon", "feet"), [("club", 15), ("claw", 15), ("bite", 5), ("greatclub", 5)])
def test_a_long_limb_lends_its_reach_to_what_it_holds(fight, weapon, feet):
    body = {"extends": "humanoid", "parts": {"right_arm": {"reach": 15}}}
    hero, foe = fight({"body": "lopsided", "weapons": [weapon]}, feet=100, bodies={"lopsided": body})
    assert span(hero, foe) == (5, feet)


@pytest.mark.parametrize(
    ("weapon", "limits"),
    [
        ({"kind": "shoot"}, (5, 100)),
        ({"kind": "fling"}, (10, 100)),
        ({"kind": "fling", "traits": ["thrown"]}, (10, 50)),
        ({"kind": "shoot", "max_range": 35}, (5, 35)),
    ],
)
def test_the_limits_of_range(fight, weapon, limits):
    hero, foe = fight({"weapons": ["dart"]}, feet=100, weapons={"dart": {"damage": 1, "range": 10, **weapon}})
    assert span(hero, foe) == limits


def test_a_thrown_melee_weapon_is_flung_and_adds_no_strength(fight):
    hero, foe = fight({"weapons": ["dagger"], "strength": 3, "dexterity": 1}, feet=100)
    assert span(hero, foe, "dagger", thrown=True) == (10, 50)
    assert reaches(hero, foe, 10, "dagger", thrown=True)
    log = hero.attack(foe, "dagger", thrown=True, rolls=[9, 2])
    assert (log.modifiers, log.damage) == ({"dexterity": 1}, [2])


@pytest.mark.parametrize(("feet", "penalty"), [(60, 0), (65, -2), (120, -2), (125, -4), (600, -18)])
def test_each_increment_after_the_first_costs_2(fight, feet, penalty):
    hero, foe = fight({"weapons": ["shortbow"]}, feet=feet)
    assert hero.attack(foe, rolls=[1]).bonuses == [penalty]


@pytest.mark.parametrize("picture", ["H.#.F", "H.=.F", "H.%.F"])
def test_an_attack_needs_sight_and_a_line_of_effect(fight, picture):
    hero, foe = fight(GUNNER, picture=picture)
    assert hero.cannot_attack(foe) == "no_line"


@pytest.mark.parametrize("picture", ["H.~:F", "HA..F", "HO..F"])
def test_ground_and_creatures_block_no_line(fight, picture):
    hero, foe, *_ = fight(GUNNER, picture=picture)
    assert hero.attack(foe, rolls=[1]).bonuses == [0]


def test_a_creature_in_smoke_can_be_seen(fight):
    hero, foe = fight(GUNNER, picture="H.%F")
    hero.battle.place(foe, (2, 0))
    assert hero.attack(foe, rolls=[1]).bonuses == [0]


def test_reach_does_not_pass_through_glass(fight):
    hero, foe = fight({"weapons": ["pike"]}, picture="H=F")
    assert hero.cannot_attack(foe) == "no_line"


@pytest.mark.parametrize("picture", ["H..\n###\nF..", "...\n..H\n###\n..F"])
def test_no_line_goes_round_a_wall_at_the_edge_of_the_map(fight, picture):
    hero, foe = fight(GUNNER, picture=picture)
    assert hero.cannot_attack(foe) == "no_line"


def test_a_line_grazes_one_corner_but_not_two(on_squares):
    hero, foe = on_squares(picture="H#\n.F")
    assert hero.attack(foe, rolls=[1]).roll.outcome == "miss"
    hero, foe = on_squares(picture="H#\n#F")
    assert hero.cannot_attack(foe) == "no_line"


@pytest.mark.parametrize(
    ("picture", "foe", "ally", "penalty"),
    [
        ("H...FA", {}, {}, 0),
        ("H...FA", {}, ARMED, -4),
        ("H...FA", ARMED, {}, -4),
        ("H...FA", {}, {"weapons": ["unarmed"]}, -4),
        ("H...FA", {}, GUNNER, 0),
        ("H...F.A", ARMED, ARMED, 0),
        ("H...F.A", {}, {"weapons": ["pike"]}, -2),
        ("H...F#A", {}, {"weapons": ["pike"]}, 0),
        ("H...F..A", {}, {**ARMED, "reach": 15}, -1),
        ("H...F...A", {}, {**ARMED, "reach": 20}, 0),
        ("H...FA", ARMED, {"size": "small"}, -3),
        ("H...FA", {**ARMED, "size": "tiny"}, {}, -4),
        ("H...FA", ARMED, {"size": "fine"}, 0),
        ("H...F.A", {}, {"weapons": ["pike"], "size": "small"}, -1),
    ],
)
def test_shooting_into_melee(fight, picture, foe, ally, penalty):
    hero, foe, _ = fight(GUNNER, foe, ally=ally, picture=picture)
    assert hero.attack(foe, rolls=[1]).bonuses == [penalty]


def test_the_largest_and_the_nearest_enemy_set_the_reductions(fight):
    flankers = {"red": {"units": {"imp": [[8, 4]], "pikeman": [[11, 4]]}}}
    hero, foe = fight(GUNNER, feet=25, teams=flankers, creatures={"imp": {"hp": 1, "size": "tiny", **ARMED}})
    assert hero.attack(foe, rolls=[1]).bonuses == [-4]
    hero.battle.damage(hero.battle.creature_at((8, 4)), 1)
    assert hero.attack(foe, rolls=[1]).bonuses == [-2]


def test_the_targets_own_friends_do_not_engage_it(fight):
    hero, foe, _ = fight(GUNNER, ARMED, other=ARMED, picture="H...FO")
    assert hero.attack(foe, rolls=[1]).bonuses == [0]


def test_shooting_at_one_who_threatens_you_is_separate_and_stacks(fight):
    hero, foe = fight(GUNNER, ARMED)
    assert hero.attack(foe, rolls=[1]).modifiers == {"threatened": -4}
    hero, foe, _ = fight({**GUNNER, "size": "tiny"}, {"weapons": ["pike"]}, picture="H.FA")
    assert hero.attack(foe, rolls=[1]).modifiers == {"threatened": -4, "into_melee": -4}


def test_being_threatened_by_another_costs_nothing(fight):
    hero, foe, _ = fight(GUNNER, other=ARMED, picture="OH...F")
    assert hero.attack(foe, rolls=[1]).bonuses == [0]


def test_the_immobilized_are_in_melee_only_when_attacked_since_their_turn(fight):
    hero, foe, ally = fight(GUNNER, {"conditions": ["immobilized"]}, ally=ARMED, picture="H...FA")
    assert hero.attack(foe, rolls=[1]).bonuses == [0]
    ally.attack(foe, rolls=[1])
    assert hero.attack(foe, rolls=[1]).bonuses == [-4]
    hero.end_turn()
    foe.end_turn()
    assert hero.attack(foe, rolls=[1]).bonuses == [0]


def test_the_unconscious_engage_nobody(fight):
    hero, foe, ally = fight(GUNNER, ARMED, ally=ARMED, picture="H...FA")
    hero.battle.damage(ally, 100, nonlethal=True)
    assert hero.attack(foe, rolls=[1]).bonuses == [0]
