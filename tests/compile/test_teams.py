from affray._compile import compile_scenario
from affray.spec import Scenario

KINDS = {"man": {"hp": 5}, "ox": {"hp": 9, "size": "large"}, "eel": {"hp": 1, "speed": 0, "swim": 30}}
POND = {"rows": "..#...\n.~~...\n......\n......"}


def compiled(map=POND, more=None, **teams):
    return compile_scenario(Scenario.from_dict({"creatures": KINDS, "map": map, "teams": teams, **(more or {})}))


def test_ids_sides_waves_and_goals():
    heroes = [
        {"name": "Mira", "at": [0, 0], "current_hp": 2, "stance": "advance"},
        [0, 2],
        {"name": "Bo", "arrives": 4},
    ]
    battle = compiled(
        more={"objects": {"barrel": [[3, 3]]}},
        red={"units": {"ox": 0, "man": heroes}, "stance": "hold", "goal": {"reach": [5, 0, 1, 4], "unit": "bo"}},
        blue={"units": {"man": 3}, "waves": [{"round": 2, "units": {"ox": 1}}], "goal": {"defeat": ["Bo", "Mira"]}},
        pink={"allies": ["red"], "ai": "human"},
    )
    squads, teams = battle.rows["squads"], battle.rows["teams"]
    assert [(s["team"], s["count"], s["arrives"], s["fixed"], s["holds"]) for s in squads] == [
        *((0, 1, 1, True, False), (0, 1, 1, True, True), (0, 1, 4, False, True)),
        *((1, 3, 1, False, False), (1, 1, 2, False, False), (3, 1, 1, True, True)),
    ]
    assert battle.names == {0: "Mira", 2: "Bo"} and battle.ids_named("MIRA") == [0]
    assert [battle.squad_of(id).first for id in range(8)] == [0, 1, 2, 3, 3, 3, 6, 7] and not battle.squad_of(8)
    assert ([team["side"] for team in teams], battle.scenery, len(battle.teams)) == ([0, 1, 0, 2], 3, 3)
    assert (teams[0]["runner"], teams[1]["quarry_count"], battle.rows["quarries"]) == (2, 2, [2, 0])
