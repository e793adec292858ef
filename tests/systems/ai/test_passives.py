"""The tactical AI prices passives and effects from their data."""

import pytest

from affray import Battle, Scenario, events

FIGHTER = {"hp": 60, "strength": 2, "weapons": ["longsword"]}
DUMMY = {"hp": 200, "speed": 0, "reaction_points": 0}


@pytest.fixture(params=["square", "hex"])
def first_turn(request):
    """Plays the first turn of a hero at (4, 4). Others are (team, entry, cell), and only end their turns."""

    def play(hero, others, seed=1, **tables):
        creatures = {"hero": FIGHTER | hero} | {name: entry for name, (_, entry, _) in others.items()}
        teams = {"red": {"units": {"hero": [{"name": "hero", "at": (4, 4)}]}}, "blue": {"ai": "brute", "units": {}}}
        for name, (team, _, cell) in others.items():
            teams[team]["units"][name] = [{"name": name, "at": cell}]
        data = {"rules": {"grid": request.param, "wounds": False}, "map": {"width": 16, "height": 9}, "teams": teams}
        data |= tables | {"creatures": creatures | tables.get("creatures", {})}
        battle, told = Battle(Scenario.from_dict(data), seed=seed, events=True), []
        me = battle.creature("hero").id
        while not any(isinstance(event, events.TurnEnded) and event.creature == me for event in told):
            assert battle.result is None
            battle.tick()
            told += battle.drain()
        return battle, [event for event in told if isinstance(event, events.Acted) and event.creature == me]

    return play


def targets(battle, deeds):
    return {battle.creature(deed.action.target).name for deed in deeds if deed.action.verb == "attack"}


@pytest.mark.parametrize("cells", [[(3, 4), (5, 4)], [(5, 4), (3, 4)]])
def test_it_avoids_thorns_when_another_target_is_as_good(first_turn, cells):
    others = {"spiny": ("blue", DUMMY | {"passives": ["thorns"]}, cells[0]), "smooth": ("blue", DUMMY, cells[1])}
    assert targets(*first_turn({}, others)) == {"smooth"}


@pytest.mark.parametrize("side", [-1, 1])
def test_it_goes_for_the_target_that_its_pack_has_engaged(first_turn, side):
    others = {"beset": ("blue", DUMMY, (4 + 2 * side, 4)), "free": ("blue", DUMMY, (4 - 2 * side, 4))}
    others["friend"] = ("red", DUMMY, (4 + 3 * side, 4))
    assert targets(*first_turn({"passives": ["pack_tactics"]}, others)) == {"beset"}


def test_it_leaves_alone_what_would_blow_up_beside_it(first_turn):
    frail = DUMMY | {"hp": 6}
    others = {"keg": ("blue", frail | {"passives": ["death_burst"]}, (3, 4)), "sack": ("blue", frail, (6, 4))}
    battle, deeds = first_turn({"weapons": ["halberd"]}, others | {"far": ("blue", DUMMY, (15, 0))})
    assert targets(battle, deeds[:1]) == {"sack"}


def test_it_summons_before_it_closes_in(first_turn):
    battle, _ = first_turn({"abilities": ["call_the_dead"]}, {"foe": ("blue", FIGHTER | {"speed": 0}, (14, 4))})
    assert [each.kind for each in battle.creatures()].count("skeleton") == 2


def test_it_spends_counters_on_what_is_better(first_turn):
    bolt = {"target": "enemy", "range": 30, "damage": 30, "spends": {"slots": 1}}
    hero = {"abilities": ["bolt"], "counters": {"slots": 2}}
    battle, deeds = first_turn(hero, {"foe": ("blue", DUMMY, (5, 4))}, abilities={"bolt": bolt})
    assert [deed.action.ability for deed in deeds[:3]] == ["bolt", "bolt", None]
    assert battle.creature("hero").counters == {"slots": 0}


def test_a_fighter_with_one_ap_does_not_watch_a_friends_melee(stage):
    thorns = {"on": "was_hit", "effects": [{"to": "other", "damage": 5}]}
    scene = stage(
        "............ A.........Bc ............",
        "tactical",
        A={"action_points": 1},
        B={"action_points": 1, "hp": 500, "speed": 0},
        c={"hp": 500, "passives": ["thorns"], "weapons": ["halberd"], "strength": 8},
        passives={"thorns": thorns},
    ).play(4)
    assert scene.actions("A", "attack")
