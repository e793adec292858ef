"""Rules written in Python, with scripted dice."""

import pytest

from affray import Action, AffrayError, Battle, events

ROD = {"damage": 6, "damage_type": "bludgeoning", "to_hit": 0}
HIT = 15


@pytest.fixture
def pair(fight):
    flail = ROD | {"attacks": 2}
    trip = ROD | {"on_hit": [{"save": "reflex", "dc": 15, "condition": "frightened"}]}
    return lambda weapon="rod", foe=None: fight(
        {"weapons": [weapon]}, foe, weapons={"rod": ROD, "flail": flail, "trip": trip}
    )


def test_what_rules_add_to_a_roll_adds_up_in_the_odds_and_in_play(pair):
    hero, foe = pair()
    hero.battle.on("attack_roll")(lambda moment: moment.add("ridge", to_hit=2, damage=1))
    hero.battle.on("attack_roll")(lambda moment: moment.add("mist", to_hit=1, ac=5, damage=2))
    assert hero.battle.odds(hero, Action.attack(foe)).damage == pytest.approx({0: 11 / 20, 9: 9 / 20})
    log = hero.attack(foe, rolls=[12])
    assert (log.modifiers["ridge"], log.roll.against, log.damage) == (2, 15, [9])


def test_a_rule_runs_between_the_rolls_of_one_action(pair):
    hero, foe = pair("flail")
    seen = []

    @hero.battle.on("hit")
    def sunder(moment):
        seen.append((moment.creature.name, moment.other.hp, moment.damage))
        moment.battle.apply({"damage": 1}, moment.other, source=moment.creature)

    hero.attack(foe, rolls=[HIT, HIT])
    assert seen == [("hero", 94, 6), ("hero", 87, 6)]
    hero.battle.off(sunder)
    hero.attack(foe, rolls=[HIT, HIT])
    assert (len(seen), foe.hp) == (2, 74)


def test_a_rule_is_not_called_for_its_own_doing(pair):
    hero, foe = pair()
    hero.battle.on("hurt")(lambda moment: moment.battle.apply({"damage": 1}, moment.creature))
    assert hero.attack(foe, rolls=[HIT]).damage == [6, 1]


def test_a_rule_can_keep_a_creature_up(pair):
    hero, foe = pair(foe={"hp": 5})
    hero.battle.on("falling")(lambda moment: moment.battle.apply({"heal": 2}, moment.creature))
    assert hero.attack(foe, rolls=[HIT]).of(events.Fell) == []
    assert (foe.status, foe.hp) == ("active", 2)


def test_a_rule_can_rescue_a_save(pair):
    hero, foe = pair("trip")
    hero.battle.on("save_failed")(lambda moment: moment.succeed())
    assert hero.attack(foe, rolls=[HIT, 10]).of(events.SaveRescued)
    assert foe.has == set()


def test_the_action_is_finished_before_a_rules_exception_is_raised(pair):
    hero, foe = pair("flail")

    @hero.battle.on("hit")
    def broken(moment):
        raise KeyError("loot")

    with pytest.raises(KeyError, match="loot"):
        hero.attack(foe, rolls=[HIT, HIT])
    hero.battle.off(broken)
    assert foe.lost == 12
    assert hero.attack(foe, rolls=[HIT, HIT]).damage == [6, 6]


@pytest.mark.parametrize(
    ("on", "meddle"),
    [
        ("attack_roll", lambda moment: moment.battle.apply({"damage": 1}, moment.other)),
        ("hit", lambda moment: moment.battle.tick()),
        ("hit", lambda moment: moment.battle.undo()),
    ],
)
def test_a_rule_that_oversteps_is_refused_and_the_battle_goes_on(pair, on, meddle):
    hero, foe = pair()
    hero.battle.on(on)(meddle)
    with pytest.raises(AffrayError, match="rule"):
        hero.attack(foe, rolls=[HIT])
    assert foe.lost == 6


def test_a_loaded_battle_gets_its_rules_from_setup(tmp_path):
    def setup(battle):
        battle.on("turn_start")(lambda moment: moment.battle.apply({"damage": "1d4"}, moment.creature))

    battle = Battle("ford", seed=3)
    setup(battle)
    for _ in range(10):
        battle.tick()
    battle.save(tmp_path / "fight.save")
    with_rules, without = Battle.load(tmp_path / "fight.save", setup=setup), Battle.load(tmp_path / "fight.save")
    for each in (battle, with_rules, without):
        each.run()
    assert battle.digest == with_rules.digest != without.digest


def test_an_unknown_moment_is_refused_with_the_likely_one(pair):
    with pytest.raises(AffrayError, match="was_hit"):
        pair()[0].battle.on("was_hti")
