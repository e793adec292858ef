"""Death saves, and raising the fallen."""

import pickle

import pytest

import affray
from affray import Action, Scenario, events

HIT = 15
SWORD = {"sword": {"damage": 10}}
MORTAL = {"hp": 10, "death_saves": True}


@pytest.fixture
def felled(fight):
    """The hero, and the foe whom it has just felled. The other foe fights on."""

    def stage(foe=None, other=None, hero=None, **setting):
        other = {"at": (9, 4), **(other or {})}
        hero = {"weapons": ["sword"], **(hero or {})}
        fighters = fight(hero, MORTAL | (foe or {}), other=other, **{"weapons": SWORD, **setting})
        fighters[0].attack(fighters[1], rolls=[HIT])
        return fighters

    return stage


def save(hero, other, face):
    log = hero.end_turn([face])
    if other.acting:
        other.end_turn()
    return log


def test_it_falls_dying_and_out_of_the_fight(felled):
    hero, foe, _ = felled()
    assert (foe.status, foe.hp, hero.cannot_attack(foe)) == ("dying", 0, "no_target")
    assert hero.move(1).only(events.Moved).path == (foe.cell,)


@pytest.mark.parametrize(
    ("faces", "status"),
    [
        ([9, 10, 9, 19], "dying"),
        ([9, 10, 9, 19, 2], "dead"),
        ([9, 10, 9, 19, 10], "unconscious"),
        ([5, 1], "dead"),
        ([1, 20], "active"),
        ([10, 10, 20], "active"),
    ],
)
def test_death_saves(felled, faces, status):
    hero, foe, other = felled()
    assert [save(hero, other, face).only(events.DeathSaveRolled).face for face in faces] == faces
    assert (foe.status, foe.hp) == (status, status == "active")
    if status != "dying":
        assert not hero.end_turn().of(events.DeathSaveRolled)


def test_on_a_20_it_takes_its_turn_prone_and_beside_whoever_has_its_cell(felled):
    hero, foe, other = felled()
    hero.move(1)
    hero.end_turn([20])
    assert (hero.battle.acting, foe.has, foe.action_points) == ((foe.id, other.id), {"prone"}, 3)
    assert hero.battle.distance(hero, foe) == 5


def test_the_count_starts_again_at_each_fall(felled):
    hero, foe, other = felled()
    save(hero, other, 1)
    hero.battle.heal(foe, 2)
    hero.battle.damage(foe, 2)
    assert save(hero, other, 2).only(events.DeathSaveRolled).failures == 1


@pytest.mark.parametrize("faces", [[], [10, 10]])
def test_an_ally_heals_the_dying_and_the_stable(felled, faces):
    hero, foe, other = felled(other={"abilities": ["heal", "bless"]})
    for face in faces:
        save(hero, other, face)
    hero.end_turn([10])
    assert foe.status == ("unconscious" if faces else "dying")
    assert other.refusal(Action.use("bless", foe)) == "no_target"
    assert other.battle.suggest(other) == Action.use("heal", foe) in other.battle.legal_actions(other)
    assert other.battle.odds(other, Action.use("heal", foe)).mean_healing > 9
    other.do(Action.use("heal", foe), [1, 1, 1])
    assert (foe.status, foe.hp) == ("active", 7)


def test_nobody_heals_an_enemy_or_the_dead(felled):
    hero, foe, other = felled(other={"abilities": ["heal"]}, hero={"abilities": ["heal"]})
    assert hero.refusal(Action.use("heal", foe)) == "no_target"
    save(hero, other, 1)
    hero.end_turn([1])
    assert other.refusal(Action.use("heal", foe)) == "no_target"


def test_a_medic_walks_over(felled):
    hero, foe, other = felled(other={"abilities": ["first_aid"]})
    hero.end_turn([10])
    other.do(other.battle.suggest(other))
    assert other.battle.suggest(other) == Action.use("first_aid", foe)


def test_a_save_and_undo_keep_the_count(felled):
    hero, foe, other = felled()
    save(hero, other, 1)
    twin = pickle.loads(pickle.dumps(hero.battle))
    assert (twin.digest, twin.creature("foe").status) == (hero.battle.digest, "dying")
    save(hero, other, 2)
    assert foe.status == "dead"


def test_the_hosts_changes_leave_the_dead_dead(felled):
    hero, foe, _ = felled()
    hero.battle.apply({"kill": True}, foe)
    hero.battle.modify(foe, hp=12)
    assert foe.status == "dead"


@pytest.mark.parametrize(("hp", "status"), [(5, "dead"), (6, "dying")])
def test_massive_damage(felled, hp, status):
    _, foe, _ = felled({"hp": hp, "passives": ["massive_damage"]}, include="srd5")
    assert foe.status == status


def test_a_passive_can_raise_it_before_it_rolls(felled):
    hero, foe, _ = felled({"passives": ["knit"]}, passives={"knit": {"on": "dying", "effects": [{"heal": 4}]}})
    hero.end_turn()
    assert (foe.hp, foe.acting) == (4, True)


@pytest.mark.parametrize(("hp", "status"), [(10, "dying"), (11, "unconscious")])
def test_a_venom_that_fells_it_leaves_it_stable(felled, hp, status):
    weapons = {"sword": {"damage": 10, "on_hit": [{"damage": 3, "stabilize": True}]}}
    _, foe, _ = felled({"hp": hp}, weapons=weapons)
    assert foe.status == status


def test_an_ally_can_stabilize_it(felled):
    abilities = {"bind": {"target": "ally", "range": 30, "effects": [{"stabilize": True}]}}
    hero, foe, other = felled(other={"abilities": ["bind"]}, abilities=abilities)
    hero.end_turn([2])
    other.do(Action.use("bind", foe))
    assert foe.status == "unconscious"


def test_the_last_to_fall_loses_the_battle_still_dying(fight):
    hero, foe = fight({"weapons": ["sword"]}, MORTAL, weapons=SWORD)
    hero.attack(foe, rolls=[HIT])
    assert (hero.battle.result.winner, foe.status) == ("red", "dying")


@pytest.mark.parametrize("count", [6, 100])
@pytest.mark.parametrize("healer", ["priest", "medic"])
def test_the_stock_healers_raise_the_fallen_in_a_battle_of_any_size(grid, healer, count):
    scenario = Scenario.from_dict(
        {
            "include": "srd5",
            "rules": {"grid": grid},
            "creatures": {"guard": {"extends": "guard", "death_saves": True}},
            "teams": {
                "town": {"units": {"guard": count, healer: count // 2}},
                "horde": {"units": {"orc": count * 3 // 2}},
            },
        }
    )
    raised = 0
    for seed in range(60 // count + 1):
        battle, dying = affray.Battle(scenario, seed, events=True), set()
        battle.run()
        for event in battle.drain():
            if isinstance(event, events.Fell) and event.status == "dying":
                dying.add(event.creature)
            elif isinstance(event, events.Healed) and event.creature in dying:
                dying.remove(event.creature)
                raised += event.source is not None
    assert raised >= 5
