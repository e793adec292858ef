"""Standing and triggered passives, with scripted dice. Everybody has AC 10, and the rod deals 6 at +0."""

import pytest

from affray import Action, events

ROD = {"rod": {"damage": 6, "damage_type": "bludgeoning", "to_hit": 0}}
HIT, MISS = 15, 2


@pytest.fixture
def duel(fight):
    def start(hero=None, foe=None, **setting):
        setting["weapons"] = ROD | setting.get("weapons", {})
        return fight({"weapons": ["rod"], **(hero or {})}, foe, **setting)

    return start


def having(*passives, **keys):
    return {"passives": list(passives), **keys}


def triggered(log):
    return [event.passive for event in log.of(events.Triggered)]


def test_a_modifier_counts_only_while_its_test_holds_and_has_its_name(duel):
    rule = {"when": "self.hp <= self.max_hp / 2", "to_hit": "1 + self.strength"}
    hero, foe = duel(having("fury", strength=2), passives={"fury": rule})
    assert "fury" not in hero.attack(foe, rolls=[7]).modifiers
    hero.battle.apply({"damage": 50}, hero)
    assert hero.battle.odds(hero, Action.attack(foe)).hit == pytest.approx(14 / 20)
    log = hero.attack(foe, rolls=[7])
    assert (log.modifiers["fury"], log.damage) == (3, [6 + 2])


def test_extra_damage_adds_up_where_only_the_best_bonus_counts(duel):
    rules = {"a": {"extra_damage": {"fire": 1}}, "b": {"extra_damage": {"fire": "1d4"}}}
    rules |= {"c": {"bonus_damage": 10}, "d": {"bonus_damage": 20}}
    hero, foe = duel(having(*rules), passives=rules)
    damage = hero.battle.odds(hero, Action.attack(foe)).damage
    assert damage == pytest.approx({0: 9 / 20} | dict.fromkeys(range(28, 32), 11 / 80))
    assert hero.attack(foe, rolls=[HIT, 3]).damage == [30]


def test_a_weapons_passive_concerns_its_own_attacks(duel):
    keen = ROD["rod"] | {"passives": ["true"]}
    hero, foe = duel({"weapons": ["rod", "keen"]}, weapons={"keen": keen}, passives={"true": {"to_hit": 4}})
    assert hero.attack(foe, "rod", rolls=[MISS]).bonuses == [0]
    hero.do(Action.draw("keen"))
    assert hero.attack(foe, "keen", rolls=[MISS]).bonuses == [4]


def test_a_conditions_passive_lasts_while_it_is_borne(duel):
    hero, foe = duel(conditions={"spiny": {"passives": ["thorns"]}})
    foe.suffer("spiny")
    hero.attack(foe, rolls=[HIT])
    foe.battle.remove_condition(foe, "spiny")
    hero.attack(foe, rolls=[HIT])
    assert hero.lost == 3


def test_auras_of_one_name_do_not_add_up_and_leave_out_their_holder(duel):
    drum = {"drum": {"aura": 10, "ac": "self.strength"}}
    picture = ". H F O .\n. . . . ."
    hero, foe, other = duel(
        {}, having("drum", strength=5), other=having("drum", strength=2), passives=drum, picture=picture
    )
    assert hero.attack(foe, rolls=[MISS]).roll.against == 12
    hero.battle.spawn("foe", "blue", at=(2, 1))
    assert hero.attack(foe, rolls=[MISS]).roll.against == 15
    assert (hero.ac, other.ac) == (10, 15)


def test_an_aura_on_enemies_slows_those_that_it_reaches(duel):
    mire = {"mire": {"aura": 15, "to": "enemies", "when": "not bearer.has(nimble)", "speed_percent": 50}}
    hero, foe, ally = duel({}, having("mire"), ally={"tags": ["nimble"], "at": (5, 5)}, passives=mire)
    assert (hero.speed, ally.speed, foe.speed) == (15, 30, 30)
    hero.battle.place(foe, hero.east(4))
    assert hero.speed == 30


def test_immunity_may_depend_on_the_attack(duel):
    snare = ROD["rod"] | {"on_hit": [{"condition": "frightened"}]}
    brave = {"brave": {"when": "not tagged(magical)", "immune": ["frightened"]}}
    weapons = {"snare": snare, "charm": snare | {"traits": ["magical"]}}
    for weapon, suffered in (("snare", set()), ("charm", {"frightened"})):
        hero, foe = duel({"weapons": [weapon]}, having("brave"), weapons=weapons, passives=brave)
        hero.attack(foe, rolls=[HIT])
        assert foe.has == suffered


def test_one_blow_brings_its_moments_in_the_stated_order(duel):
    moments = ("was_hit", "hit", "kill", "fell", "hurt", "falling")
    rules = {on: {"on": on, "effects": [{"to": "all", "within": 5, "temporary_hp": 1}]} for on in moments}
    hero, foe = duel(having("hit", "kill"), having("was_hit", "fell", hp=6), other={"at": (9, 9)}, passives=rules)[:2]
    assert triggered(hero.attack(foe, rolls=[HIT])) == ["fell", "kill", "hit", "was_hit"]
    hero, foe = duel(having("hit", "kill"), having("was_hit", "hurt", "falling"), passives=rules)
    assert triggered(hero.attack(foe, rolls=[HIT])) == ["hurt", "hit", "was_hit"]


def test_two_that_answer_each_other_come_to_an_end(duel):
    spite = {"spite": {"on": "hurt", "effects": [{"to": "other", "damage": 1}]}}
    hero, foe = duel(having("spite"), having("spite"), passives=spite)
    assert hero.attack(foe, rolls=[HIT]).damage == [6, 1, 1]


def test_thorns_that_fell_the_attacker_end_its_rolls(duel):
    flail = ROD["rod"] | {"attacks": 3}
    hero, foe, _ = duel(
        {"weapons": ["flail"], "hp": 4}, having("thorns"), ally={"at": (0, 0)}, weapons={"flail": flail}
    )
    assert hero.attack(foe, rolls=[HIT, HIT]).damage == [6, 3, 6, 3]
    assert hero.status == "dead"


@pytest.mark.parametrize(("face", "healed"), [(25, 5), (26, 0)])
def test_chance_is_in_percent(duel, face, healed):
    lucky = {"lucky": {"on": "miss", "chance": 25, "effects": [{"heal": 5}]}}
    hero, foe = duel(having("lucky", current_hp=50), passives=lucky)
    hero.attack(foe, rolls=[MISS, face])
    assert hero.hp == 50 + healed


def test_a_failed_save_can_be_turned_as_often_as_there_are_uses(duel):
    trip = ROD["rod"] | {"on_hit": [{"save": "will", "dc": 15, "condition": "frightened"}]}
    hero, foe = duel({"weapons": ["trip"]}, having("indomitable"), weapons={"trip": trip})
    rescued = [len(hero.attack(foe, rolls=[HIT, 10]).of(events.SaveRescued)) for _ in range(3)]
    assert (rescued, foe.has) == ([1, 1, 0], {"frightened"})


def test_overkill_can_decide_whether_it_stays_up(duel):
    grit = {"grit": {"on": "falling", "when": "overkill < 3", "effects": [{"heal": 1}]}}
    hero, foe = duel({}, having("grit", hp=4), passives=grit)
    assert hero.attack(foe, rolls=[HIT]).of(events.Fell) == []
    assert foe.hp == 1
    assert hero.attack(foe, rolls=[HIT]).only(events.Fell).creature == foe.id


def test_a_human_is_asked_about_a_passive_that_costs(duel):
    counter = {"counter": {"on": "was_missed", "cost": 1, "effects": [{"to": "other", "attack": "rod"}]}}
    hero, foe = duel({}, having("counter", weapons=["rod"]), passives=counter)
    hero.attack(foe, rolls=[MISS])
    declined = hero.battle.clone()
    declined.answer(None)
    assert declined.creature("foe").reaction_points == 2
    [option] = hero.battle.decision.options
    log = foe._played(lambda: foe.battle.answer(option), [HIT])
    assert (log.only(events.Triggered).cost, hero.lost, foe.reaction_points) == (1, 6, 1)


def test_the_end_of_anothers_turn_is_a_moment(duel):
    glare = {"glare": {"on": "other_turn_end", "when": "distance <= 5", "effects": [{"to": "other", "damage": 2}]}}
    hero, foe = duel({}, having("glare"), passives=glare)
    hero.end_turn()
    foe.end_turn()
    assert (hero.lost, foe.lost) == (2, 0)


def test_odds_name_the_passives_that_they_leave_out(duel):
    hero, foe = duel(having("life_steal", "regeneration"), having("thorns", "rampage"))
    assert set(hero.battle.odds(hero, Action.attack(foe)).left_out) == {"life_steal", "thorns"}


def test_hundreds_of_conditions_each_count(duel):
    names = [f"hex{number}" for number in range(290)]
    conditions = {name: {"to_hit": -1} for name in names} | {names[-1]: {"passives": ["thorns"], "ac": 3}}
    hero, foe = duel({}, {"immune": [names[-2]]}, conditions=conditions)
    for name in names[::70]:
        hero.suffer(name, rounds=1)
    foe.suffer(names[-1], rounds=5)
    foe.suffer(names[-2])
    assert (foe.has, foe.ac) == ({names[-1]}, 13)
    assert hero.battle.odds(hero, Action.attack(foe)).conditions == dict.fromkeys(names[::70], -1)
    assert hero.attack(foe, rolls=[18]).damage == [6, 3]
    hero.end_turn()
    foe.end_turn()
    hero.end_turn()
    assert hero.has == set()
