"""What a team is shown. Most tests compare battles that differ only in what is hidden from it."""

from dataclasses import replace

import pytest
from random_battlefields import battle_of, random_battlefield

import affray
from affray import Action, AffrayError, IllegalAction, events
from affray._battle.scripting import rolling, scripted_start
from affray.ecs import Position

ROWS = ["....#.........", "....#.........", "..............", "....#.........", "....+........."]
MIRA, FOE, DOOR = range(3)


def start(foe_at=(7, 0), foe="brigand", mira_at=(0, 2), **rules):
    """Mira's turn. She looks through the gap at (4, 2), along row 2."""
    scenario = affray.Scenario.from_dict(
        {
            "map": {"rows": ROWS},
            "rules": {"fog": True, "wounds": False, **rules},
            "weapons": {"bow": {"kind": "shoot", "damage": "1d4", "range": 100}},
            "conditions": {"veiled": {"unseen": True}},
            "creatures": {
                "scout": {"hp": 30, "ac": 10, "weapons": ["bow", "grenade"]},
                "brigand": {"hp": 20, "ac": 10, "speed": 60, "weapons": ["bow"]},
                "viper": {"hp": 7, "speed": 60, "body": "serpentine", "weapons": ["bow"]},
            },
            "teams": {
                "red": {"ai": "human", "units": {"scout": [{"name": "Mira", "at": mira_at}]}},
                "blue": {"ai": "human", "units": {foe: [foe_at]}},
            },
        }
    )
    battle = scripted_start(scenario, [20, 1], events=True)
    battle.advance()
    battle.drain(team="red")
    return battle


def foes_turn(battle):
    battle.act(MIRA, Action.end_turn())
    battle.advance()
    battle.drain(team="red")
    return battle


def heard(battle, *types):
    return [event for event in battle.drain(team="red") if isinstance(event, types)]


def test_a_creature_never_seen_is_only_an_id():
    one, other = start(), start((9, 4), "viper")
    assert one.scene(team="red") == other.scene(team="red") != one.scene()
    figure = one.scene(team="red").figures[FOE]
    assert (figure.id, figure.seen, figure.cell, figure.kind, figure.team, figure.hp) == (FOE, False, None, "", None, 0)


def test_whatever_the_hidden_do_goes_unheard():
    one, other = foes_turn(start()), foes_turn(start((9, 4), "viper"))
    one.act(FOE, Action.move((5, 0)))
    one.act(FOE, Action.defend())
    one.damage(FOE, 3)
    one.apply_condition(FOE, "slowed")
    other.spawn("brigand", "blue", (7, 0))
    other.remove(FOE)
    assert one.drain(team="red") == other.drain(team="red") == []
    assert one.scene(team="red") == other.scene(team="red")


def test_a_move_shows_only_the_steps_that_were_seen():
    pair = [foes_turn(start((5, 0))) for _ in range(2)]
    for battle, end in zip(pair, [(5, 4), (7, 4)], strict=True):
        battle.act(FOE, Action.move(end, via=[(5, 1), (5, 2), (5, 3), (5, 4)][: 3 + (end != (5, 4))]))
    pair[1].damage(FOE, 5)
    found = pair[0].drain(team="red")
    assert found == pair[1].drain(team="red")
    assert [type(event).__name__ for event in found] == ["Updated", "Sighted", "Moved", "Lost", "Updated"]
    assert (found[0].figure.hp, found[2].path, found[3].teams) == (20, ((5, 2),), ("red",))
    ghost = pair[0].scene(team="red").figures[FOE]
    assert ghost == found[-1].figure
    assert (ghost.seen, ghost.kind, ghost.team, ghost.cell, ghost.hp) == (False, "brigand", "blue", (5, 2), 0)


def test_a_seen_enemy_does_not_say_where_it_is_going():
    pair = [foes_turn(start((5, 2))) for _ in range(2)]
    for battle, end in zip(pair, [(5, 0), (7, 0)], strict=True):
        battle.act(FOE, Action.move(end, via=[(5, 1)]))
    found = pair[0].drain(team="red")
    assert found == pair[1].drain(team="red") and found[0].action == Action("move")


def test_the_host_moves_a_creature_out_of_sight_without_a_trace():
    pair = [start((5, 2)) for _ in range(2)]
    for battle, cell in zip(pair, [(5, 0), (9, 4)], strict=True):
        battle.place(FOE, cell)
    assert pair[0].drain(team="red") == pair[1].drain(team="red") != []


def test_being_watched_cannot_be_felt():
    pair = start((9, 2), mira_at=(2, 0)), start((5, 0), mira_at=(2, 0))
    for battle in pair:
        battle.apply_condition(FOE, "veiled", lasting=True)
        battle.act(MIRA, Action.move((2, 4), via=[(2, 2)]))
    assert any(isinstance(event, events.Sighted) for event in pair[0].drain(team="blue"))
    assert pair[0].drain(team="red") == pair[1].drain(team="red")


def test_an_unseen_shooter_has_no_name():
    battle = start((9, 2), fog=False)
    battle.apply_condition(FOE, "veiled", lasting=True)
    with rolling(foes_turn(battle), 15, 3):
        battle.act(FOE, Action.attack(MIRA))
    damage, update = battle.drain(team="red")
    assert (damage.creature, damage.source, damage.amount, damage.formula, update.figure.hp) == (0, None, 3, None, 27)


def test_a_door_opens_by_nobody():
    battle = foes_turn(start((5, 4), mira_at=(0, 0)))
    battle.act(FOE, Action.open(DOOR))
    assert heard(battle, events.DoorOpened, events.Acted) == [events.DoorOpened(DOOR, None)]


def test_newcomers_lengthen_the_list_only_once_seen():
    battle = start()
    scene = battle.scene(team="red")
    battle.spawn("viper", "blue", (8, 0))
    assert battle.drain(team="red") == [] and battle.scene(team="red") == scene
    battle.spawn("viper", "blue", (8, 2))
    for event in battle.drain(team="red"):
        scene.apply(event)
    assert [figure.kind for figure in scene.figures[3:]] == ["", "viper"] and scene == battle.scene(team="red")


def test_a_newcomer_reveals_what_it_sees():
    battle = start()
    scene = battle.scene(team="red")
    battle.spawn("scout", "red", (0, 0), components=[Position((9, 0))])
    battle.spawn(battle.creature(DOOR).export() | {"is_open": True}, None, (4, 2))
    for event in battle.drain(team="red"):
        scene.apply(event)
    assert scene.figures[FOE].seen and scene == battle.scene(team="red")


def refusal(battle, action):
    with pytest.raises(IllegalAction) as caught:
        battle.check(MIRA, action)
    return str(caught.value), caught.value.reason


@pytest.mark.parametrize(
    "action",
    [
        Action.attack(FOE),
        Action.attack(FOE, part="left_arm"),
        Action.approach(FOE),
        Action.open(FOE),
        Action.attack(3),
        Action.attack("Sly"),
        Action.attack((7, 0), "bow"),
        Action.move((7, 0)),
    ],
    ids=str,
)
def test_refusals_and_previews_give_nothing_away(action):
    one, other = start(), start((9, 4), "viper")
    other.spawn("brigand", "blue", (9, 0), name="Sly")
    other.damage(FOE, 99)
    assert refusal(one, action) == refusal(other, action)
    for ask in ("path", "area", "reachable_parts"):
        assert getattr(one, ask)(MIRA, action) == getattr(other, ask)(MIRA, action)


def test_an_attack_at_a_cell_does_not_find_the_unseen():
    pair = start((6, 2), fog=False), start((12, 0), fog=False)
    for battle in pair:
        battle.apply_condition(FOE, "veiled", lasting=True)
    shot, grenade, back = Action.attack((6, 2), "bow"), *(Action.attack((x, 2), "grenade") for x in (6, 2))
    assert refusal(pair[0], shot) == refusal(pair[1], shot)
    assert pair[0].encode(MIRA, shot) == pair[1].encode(MIRA, shot)
    assert pair[0].odds(MIRA, grenade) == pair[1].odds(MIRA, grenade)
    assert pair[0].odds(MIRA, back, origin=(6, 2)) == pair[1].odds(MIRA, back, origin=(6, 2))


def test_undo_shows_no_more_than_was_known():
    battle = start((9, 0))
    scene, before = battle.scene(team="red"), battle.scene(team="red")
    battle.act(MIRA, Action.move((5, 2)))
    assert battle.scene(team="red").figures[FOE].seen
    battle.undo()
    for event in battle.drain(team="red"):
        scene.apply(event)
    assert scene == before


def test_each_team_drains_its_own_and_subscribers_hear_the_same():
    battle, calls = start((9, 0)), []
    for team in ("blue", None):
        battle.drain(team=team)
    for team in ("red", None, "blue"):
        battle.subscribe(lambda event, team=team: calls.append((team, event)), team=team)
    battle.act(MIRA, Action.move((5, 2)))
    battle.act(MIRA, Action.end_turn())
    for team in ("red", "blue", None):
        assert battle.drain(team=team) == [event for each, event in calls if each == team] != []
        assert battle.drain(team=team) == []
    assert [team for team, event in calls if isinstance(event, events.TurnEnded)] == ["red", None, "blue"]


def test_with_nothing_hidden_a_team_is_told_everything(battle):
    battle.drain(team="blue")
    battle.act(0, Action.move((0, 0)))
    assert battle.drain(team="blue") == battle.drain() and battle.scene(team="blue") == battle.scene()


def test_a_team_must_exist():
    battle = start()
    for ask in (battle.scene, battle.drain, lambda team: battle.subscribe(print, team=team)):
        with pytest.raises(AffrayError, match="there is no team"):
            ask(team="green")


def named_in(event):
    action = getattr(event, "action", None)
    ids = [getattr(event, role, None) for role in ("creature", "target", "source", "other", "summoner")]
    return [id for id in (*ids, action and action.target) if id is not None]


def without_ac(scene):
    """An AC that a passive changes is as of the creature's last event."""
    return replace(scene, figures=[replace(figure, ac=0) for figure in scene.figures])


@pytest.mark.parametrize("seed", range(12))
def test_each_scene_follows_its_events_and_none_names_the_hidden(seed):
    battle = battle_of(random_battlefield(seed), seed, ("tactical", "brute", "random")[seed % 3], events=True)
    scenes = {team: battle.scene(team=team) for team in (None, *(team.name for team in battle.teams))}
    for tick in range(120):
        if tick % 25 == 20:
            battle.checkpoint()
        battle.undo() if tick % 25 == 24 else battle.tick()
        for team, scene in scenes.items():
            for event in battle.drain(team=team):
                assert all(scene.figures[id].seen for id in named_in(event)), event
                scene.apply(event)
                assert "something unseen" not in scene.describe(event).lower() or isinstance(event, events.Acted)
            assert without_ac(scene) == without_ac(battle.scene(team=team))
