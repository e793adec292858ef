"""Tables that grow kind by kind, against tables that are compiled whole."""

import pytest

import affray
from affray import Battle, spec
from affray._compile import compile_scenario
from affray._compile import compiled as compiler
from affray._scenario import resolve, stock

FORK = {"damage": "3d4", "damage_type": "hellfire", "category": "farm", "on_hit": {"condition": "prone"}}
ADDITIONS = [
    ("imp", {"weapons": {"fork": FORK}, "creatures": {"imp": {"hp": 9, "weapons": ["Fork", "Long Sword"]}}}),
    ("farmer", {"creatures": {"farmer": {"hp": 9, "weapon_proficiencies": ["farm"], "resist": {"hellfire": 2}}}}),
    ("witch", {"conditions": {"hexed": {"ac": -1}}, "creatures": {"witch": {"hp": 9, "immune": ["hexed"]}}}),
    ("ghoul", {"creatures": {"ghoul": {"hp": 9, "weapons": ["fork", "claw"], "techniques": ["lacerate"]}}}),
    *((name, {}) for name in stock.tables("creatures") if name != "ghoul"),
]


def field():
    teams = {"a": {"units": {"orc": 1}}, "b": {"units": {"orc": 1}}}
    return affray.Scenario(
        map={"width": 40, "height": 40},
        weapons={"longsword": {"damage": "1d7", "damage_type": "slashing"}},
        teams=teams,
    )


def test_entries_are_what_the_whole_scenario_makes_them():
    grown, whole = compile_scenario(field()), resolve(field())
    for name, entries in ADDITIONS:
        grown, _ = grown.with_kind(name, entries=entries)
        data = whole.to_dict()
        whole = resolve(
            affray.Scenario.from_dict(data | {key: data.get(key, {}) | table for key, table in entries.items()}),
            creatures=[name],
        )
        assert grown.scenario.to_dict() == whole.to_dict()


def test_grown_tables_play_as_whole_ones_do():
    def fight(battle):
        for number, (name, entries) in enumerate(ADDITIONS):
            if name not in stock.tables("creatures") or entries or stock.entry("creatures", name).speed:
                battle.spawn(name, "ab"[number % 2], entries=entries)
        return battle

    grown = fight(Battle(field(), 1))
    compiled, whole = grown._compiled, grown.clone()
    kinds = [(kind.name, kind.creature) for kind in compiled.kinds]
    afresh = compiler.Compiled(compiled._catalog, compiled._site, compiled._lineup, kinds)
    whole._engine.extend(afresh.rulebook, type(whole._lexicon)(afresh))
    assert whole.scene() == grown.scene()
    assert whole.run().digest == grown.run().digest


def test_a_new_kind_is_all_that_is_written(monkeypatch):
    def add_kind(rows, name, creature):
        written.append(name)
        return original(rows, name, creature)

    def counted(scenario, **also):
        resolved.append(len(scenario.creatures))
        return resolve(scenario, **also)

    battle, written, resolved, original = Battle(field(), 1), [], [], compiler.add_kind
    monkeypatch.setattr(compiler, "add_kind", add_kind)
    monkeypatch.setattr("affray._compile.catalog.resolve", counted)
    for number in range(30):
        battle.spawn(f"imp{number}", "a", entry=spec.Creature(hp=3, weapons=["claw"]))
    assert (len(written), resolved) == (30, [1] * 30)


@pytest.mark.parametrize("earlier", [0, 3])
def test_clones_that_add_different_kinds_do_not_share_them(earlier):
    def started():
        battle = Battle(field(), 1)
        for number in range(earlier):
            battle.spawn(f"imp{number}", "a", entry=spec.Creature(hp=3))
        return battle

    entries = [spec.Creature(hp=40, armor=9, weapons=["claw"]), spec.Creature(hp=90, size="large", weapons=["club"])]
    first = started()
    twins, alone = [first, first.clone()], [started(), started()]
    for battles in (twins, alone):
        for battle, entry in zip(battles, entries, strict=True):
            battle.spawn("beast", "b", entry=entry)
    assert [battle.run() for battle in twins] == [battle.run() for battle in alone]
