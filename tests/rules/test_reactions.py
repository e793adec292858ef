import pytest

from affray import Action, events

ARMED = {"weapons": ["club"]}
BRACED = {"weapons": ["pike"], "techniques": ["brace"]}
TENACIOUS = {"weapons": ["mace"], "techniques": ["tenacity"], "strength": 4, "bonus_damage": 3}


def test_leaving_reach_provokes_one_attack_for_2_rp(fight):
    hero, foe = fight(foe={**ARMED, "strength": 1})
    hero.move(-3)
    assert (hero.cell, foe.offered) == ((4, 4), {"attack"})
    assert foe.attack(hero, rolls=[9, 4]).damage == [5]
    assert (hero.cell, foe.reaction_points) == ((1, 4), 0)


def test_rp_come_back_as_the_turn_starts(fight):
    hero, foe = fight(foe=ARMED)
    hero.move(-1)
    foe.attack(hero, rolls=[1])
    hero.move(1)
    hero.move(-1)
    assert foe.offered == set()
    hero.end_turn()
    assert foe.reaction_points == 2


def test_moving_within_reach_or_into_it_provokes_nothing(fight):
    hero, foe = fight(foe={"weapons": ["pike"]}, feet=20)
    for cells in (3, -1):
        hero.move(cells)
        assert foe.offered == set()
    hero.move(-1)
    assert foe.offered == {"attack"}


def test_a_step_and_standing_up_provoke_nothing(fight):
    hero, foe = fight({"conditions": ["prone"]}, BRACED, feet=10)
    hero.do(Action.stand())
    hero.do(Action.step(hero.east(-1)))
    hero.do(Action.step(hero.east(1)))
    assert (hero.cell, hero.action_points, foe.offered) == ((4, 4), 1, set())


@pytest.mark.parametrize(
    ("entry", "threatens", "armed"),
    [
        ({}, False, False),
        ({"weapons": ["unarmed"]}, True, False),
        ({"weapons": ["rifle", "club"]}, False, False),
        ({"weapons": ["rifle", "bite"]}, True, True),
        ({"weapons": ["gauntlet"]}, True, True),
        (ARMED, True, True),
        ({**ARMED, "conditions": ["dazed"]}, False, False),
        ({**ARMED, "reaction_points": 1}, False, False),
    ],
)
def test_who_answers_a_retreat_and_who_a_punch(fight, entry, threatens, armed):
    hero, foe = fight(foe=entry)
    hero.move(-1)
    assert bool(foe.offered) == threatens
    hero, foe = fight(foe=entry)
    hero.attack(foe, "unarmed", rolls=[] if armed else [1])
    assert bool(foe.offered) == armed


def test_the_answer_to_a_punch_comes_first(fight):
    hero, foe, _ = fight({"hp": 3}, ARMED, picture="A.HF")
    hero.attack(foe, "unarmed")
    assert foe.attack(hero, rolls=[15, 3]).roll.creature == foe.id
    assert (hero.status, foe.nonlethal) == ("dead", 0)


def test_a_reaction_attack_is_one_roll_and_provokes_none(fight):
    hero, foe = fight(foe={"weapons": ["unarmed"]}, weapons={"unarmed": {"extends": "unarmed", "attacks": 3}})
    hero.move(-1)
    foe.attack(hero, rolls=[1])
    assert (hero.offered, hero.cell) == (set(), (3, 4))


def test_each_enemy_has_one_reaction_to_a_step(fight):
    hero, foe, other = fight(foe={**BRACED, "reaction_points": 8}, other={**ARMED, "reach": 15}, picture="..H.FO")
    hero.move(-1)
    assert foe.offered == {"attack", "brace"}
    foe.attack(hero, technique="brace", rolls=[1])
    assert (foe.offered, other.offered) == (set(), {"attack"})
    other.decline()
    assert (hero.cell, foe.offered) == ((1, 0), set())


def test_a_mover_that_is_felled_or_held_stops(fight):
    hero, foe = fight(foe=ARMED, weapons={"club": {"damage": 1, "on_hit": {"condition": "immobilized"}}})
    hero.move(-3)
    foe.attack(hero, rolls=[15])
    assert hero.cell == (4, 4)


def test_a_mover_stopped_among_allies_ends_on_the_last_free_cell(fight):
    snare = {"damage": 1, "reach": 10, "on_hit": {"condition": "immobilized"}}
    hero, foe, _ = fight(foe={"weapons": ["snare"]}, picture="..AHF", weapons={"snare": snare})
    hero.move(-3)
    foe.attack(hero, rolls=[15])
    assert hero.cell == (3, 0)


def test_brace_strikes_once_in_a_move_when_the_enemy_is_first_in_reach(fight):
    hero, foe = fight(foe={**BRACED, "reaction_points": 8, "strength": 1}, picture="H....F")
    hero.move(4)
    assert (hero.cell, foe.offered) == ((3, 0), {"brace"})
    assert foe.attack(hero, technique="brace", rolls=[9, 2, 7]).damage == [8]
    assert (hero.cell, foe.offered, foe.reaction_points) == ((4, 0), set(), 6)
    hero.move(-1)
    assert foe.offered == {"brace"}


def test_a_pushed_reaction_costs_1_rp_and_1_strain(fight):
    hero, foe = fight(foe=BRACED, picture="H..F")
    hero.move(1)
    foe.attack(hero, technique="brace", push=True, rolls=[1])
    assert (foe.reaction_points, foe.strain) == (1, 1)


def test_a_reaction_cannot_be_used_on_ones_turn(fight):
    hero, foe = fight(BRACED)
    assert hero.cannot_attack(foe, technique="brace") == "not_triggered"


def test_tenacity_deals_half_the_dice_and_magic_after_a_miss(fight):
    mace = {"extends": "mace", "magic": 1, "on_hit": {"condition": "dazed"}}
    hero, foe = fight(TENACIOUS, {**ARMED, "conditions": ["gaping_wound"]}, weapons={"mace": mace})
    hero.attack(foe, rolls=[1])
    assert hero.offered == {"tenacity"}
    blow = hero.attack(foe, technique="tenacity", rolls=[6]).only(events.Damaged)
    assert (blow.amount, blow.part, foe.has) == (3, None, {"gaping_wound"})
    assert (hero.reaction_points, hero.action_points, foe.offered) == (0, 2, set())


def test_tenacity_follows_only_a_miss_with_its_weapon(fight):
    hero, foe = fight({**TENACIOUS, "weapons": ["mace", "bite"]})
    hero.attack(foe, "mace", rolls=[15, 1])
    hero.attack(foe, "bite", rolls=[1])
    assert (hero.offered, hero.action_points) == (set(), 1)


def test_tenacity_follows_a_missed_technique_without_its_rider(fight):
    hero, foe = fight({**TENACIOUS, "techniques": ["tenacity", "backbreaker"]})
    hero.attack(foe, technique="backbreaker", rolls=[1])
    assert (hero.attack(foe, technique="tenacity", rolls=[4]).damage, foe.has) == ([2], set())
