"""What each effect does, and the limits on use, with scripted dice."""

import pytest

from affray import Action, Battle, events

ROD = {"damage": 6, "damage_type": "bludgeoning", "to_hit": 0}
HIT = 15


@pytest.fixture
def caster(fight):
    """The hero has one ability, the spell."""

    def start(spell, hero=None, foe=None, **setting):
        return fight({"abilities": ["spell"], **(hero or {})}, foe, abilities={"spell": spell}, **setting)

    return start


def at_enemy(*effects, **keys):
    return {"target": "enemy", "range": 60, "effects": list(effects), **keys}


def cast(hero, target=None, rolls=()):
    return hero.do(Action.use("spell", target), rolls)


def next_turn(hero, foe, rolls=()):
    hero.end_turn()
    return foe.end_turn(rolls)


def test_temporary_hit_points_go_first_and_the_larger_grant_stays(fight):
    hero, _ = fight()
    for effect in ({"temporary_hp": 8}, {"temporary_hp": 5}, {"damage": 3}):
        hero.battle.apply(effect, hero)
    assert (hero.temporary_hp, hero.lost) == (5, 0)
    for effect in ({"damage": 7}, {"heal": 20}):
        hero.battle.apply(effect, hero)
    assert (hero.temporary_hp, hero.lost) == (0, 0)


def test_lowering_the_greatest_hit_points_never_kills(caster):
    hero, foe = caster(at_enemy({"max_hp": "-60"}))
    cast(hero, foe)
    assert (foe.hp, foe.max_hp) == (40, 40)
    cast(hero, foe)
    assert (foe.hp, foe.max_hp) == (1, 1)


@pytest.mark.parametrize(("face", "lost", "has"), [(14, 0, {"frightened"}), (15, 2, set())])
def test_a_save_chooses_between_effects_and_its_dc_may_be_a_formula(caster, face, lost, has):
    effect = {"save": "will", "dc": "12 + self.strength", "condition": "frightened", "on_save": [{"damage": 2}]}
    hero, foe = caster(at_enemy(effect), {"strength": 3})
    assert cast(hero, foe, [face]).save.dc == 15
    assert (foe.lost, foe.has) == (lost, has)


def test_a_push_provokes_nothing_and_a_pull_stops_beside_the_holder(caster):
    hero, foe = caster(at_enemy({"push": 15, "when": "distance <= 5"}, {"pull": 60, "when": "distance > 20"}))
    assert cast(hero, foe).rolls == []
    assert foe.cell == hero.east(4)
    hero.battle.place(foe, hero.east(7))
    cast(hero, foe)
    assert foe.cell == hero.east(1)


def test_a_teleport_passes_a_wall(caster):
    hero, _ = caster({"target": "cell", "range": 30, "effects": [{"to": "self", "teleport": 30}]}, picture="H O . . F")[
        :2
    ]
    cast(hero, (3, 0))
    assert hero.cell == (3, 0)


def test_an_effect_on_many_chooses_by_side_and_distance(caster):
    spell = {
        "effects": [{"to": "enemies", "within": 10, "damage": 4}, {"to": "allies", "within": 10, "temporary_hp": 2}]
    }
    hero, foe, ally, other = caster(spell, picture="A H . F O")
    cast(hero)
    assert [(each.lost, each.temporary_hp) for each in (hero, foe, ally, other)] == [(0, 0), (4, 0), (0, 2), (0, 0)]


def test_the_summoned_join_the_team_and_leave_when_their_time_is_up(caster):
    spell = {"effects": [{"summon": "imp", "count": 2, "rounds": 1}]}
    hero, foe = caster(spell, creatures={"imp": {"hp": 3}})
    spawned = cast(hero).of(events.Spawned)
    imps = [hero.battle.creature(event.figure.id) for event in spawned]
    assert [(imp.team, imp.kind, hero.battle.distance(hero, imp)) for imp in imps] == [("red", "imp", 5)] * 2
    assert {event.summoner for event in spawned} == {hero.id}
    next_turn(hero, foe)
    hero.end_turn()
    assert {imp.status for imp in imps} == {"removed"}


def test_summons_stop_at_the_battles_cap(caster):
    spell = {"effects": [{"summon": "imp", "count": 2}]}
    hero, _ = caster(spell, creatures={"imp": {"hp": 3}}, rules={"max_summons": 3})
    assert [len(cast(hero).of(events.Spawned)) for _ in range(2)] == [2, 1]


def test_a_repeated_save_ends_a_condition(caster):
    hero, foe = caster(
        at_enemy({"save": "will", "dc": 12, "condition": "rapt", "repeat_save": True}), conditions={"rapt": {}}
    )
    cast(hero, foe, [5])
    next_turn(hero, foe, [11])
    assert foe.has == {"rapt"}
    next_turn(hero, foe, [12])
    assert foe.has == set()


@pytest.mark.parametrize("way", ["escape", "leave", "fall"])
def test_a_grapple_ends_by_escape_or_with_its_source(caster, way):
    grip = {"condition": "held", "tied": "reach", "escape_dc": 14, "end_cost": 1}
    hero, foe, _ = caster(
        at_enemy(grip), {}, {"strength": 2}, ally={"at": (0, 0)}, conditions={"held": {"immobile": True}}
    )
    cast(hero, foe)
    hero.end_turn()
    assert not foe.do(Action.shake_off("held"), [9]).only(events.EscapeRolled).passed
    assert foe.has == {"held"}
    if way == "escape":
        foe.do(Action.shake_off("held"), [12])
    elif way == "leave":
        hero.battle.place(hero, foe.east(2))
    else:
        hero.battle.apply({"damage": 100}, hero)
    assert foe.has == set()


def test_a_cure_ends_only_what_it_names(fight):
    hero, _ = fight()
    hero.suffer("frightened")
    hero.suffer("hasted")
    hero.battle.apply({"cure": ["frightened"]}, hero)
    assert hero.has == {"hasted"}


def test_a_limit_for_each_turn_is_renewed(caster):
    hero, foe = caster(at_enemy({"damage": 1}, per_turn=1))
    cast(hero, foe)
    assert "turn" in hero.refusal(Action.use("spell", foe))
    next_turn(hero, foe)
    cast(hero, foe)
    assert foe.lost == 2


def test_a_recharge_is_rolled_only_once_it_is_used(caster):
    hero, foe = caster(at_enemy({"damage": 1}, recharge=5))
    next_turn(hero, foe)
    cast(hero, foe)
    assert not next_turn(hero, foe, [4]).only(events.RechargeRolled).passed
    assert "recharge" in hero.refusal(Action.use("spell", foe))
    next_turn(hero, foe, [5])
    assert cast(hero, foe).damage == [1]


def test_a_weapon_can_have_a_test_and_spend_counters(fight):
    wand = ROD | {"when": "other.has(undead)", "spends": {"charges": 2}}
    hero, foe, other = fight(
        {"weapons": ["wand"], "counters": {"charges": 3}}, {"type": "undead"}, weapons={"wand": wand}, picture="O H F"
    )
    assert hero.cannot_attack(other, "wand")
    hero.attack(foe, rolls=[HIT])
    assert hero.counters == {"charges": 1}
    assert hero.cannot_attack(foe, "wand")
    hero.battle.apply({"counters": {"charges": 1}}, hero)
    assert hero.attack(foe, rolls=[HIT]).damage == [6]


def test_an_area_can_spare_allies(caster):
    area = {"size": 10, "save": "reflex", "dc": 12, "spares_allies": True}
    hero, foe, ally = caster({"target": "cell", "range": 60, "area": area, "damage": 8}, picture="H . . . . A F")
    assert hero.battle.odds(hero, Action.use("spell", foe.cell)).creatures.keys() == {foe.id}
    cast(hero, foe.cell, [12])
    assert (foe.lost, ally.lost) == (4, 0)


def test_a_further_multiattack_can_hold_an_ability(fight):
    abilities = {"flurry": {"attacks": ["rod", "rod", "curse"]}, "curse": at_enemy({"condition": "frightened"})}
    hero, foe = fight({"weapons": ["rod"], "abilities": ["flurry"]}, weapons={"rod": ROD}, abilities=abilities)
    assert hero.do(Action.use("flurry", foe), [HIT, HIT]).damage == [6, 6]
    assert foe.has == {"frightened"}


def test_counters_and_temporary_hit_points_are_carried_everywhere(caster, tmp_path):
    spell = {"spends": {"slots": 1}, "effects": [{"temporary_hp": 7}]}
    hero, _ = caster(spell, {"counters": {"slots": 3}})
    cast(hero, hero)
    battle = hero.battle
    battle.save(tmp_path / "fight.save")
    later = Battle("duel", seed=1)
    copies = [battle.clone().creature("hero"), Battle.load(tmp_path / "fight.save").creature("hero")]
    copies.append(later.spawn(hero.export(), "red"))
    battle.modify(hero, strength=4, weapons=["longsword"])
    assert [(each.counters, each.temporary_hp) for each in (hero, *copies)] == [({"slots": 2}, 7)] * 4
