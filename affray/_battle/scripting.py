"""Scripted dice, for testing rules. Tie-breaks, random places and the parts of uncalled hits are not dice."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from affray._battle.battle import Battle
from affray.fastcore.core import Arena
from affray.spec import Scenario


@contextmanager
def rolling(battle: Battle, *faces: int) -> Iterator[None]:
    """Within the block, dice show these faces. Raises AssertionError if one is missing, misfit or left over."""
    with _script(battle._engine, faces):
        yield


def scripted_start(scenario: Scenario, faces: Iterable[int], *, seed: int = 0, **options: Any) -> Battle:
    """A battle whose first dice show these faces, checked as by `rolling`.

    They are each team's d20 under side initiative; then, for each creature by id, its HP dice and otherwise its d20.
    """
    battle = Battle(scenario, seed=seed, **options)
    engine, teams, asks = battle._engine, battle.teams, battle.ask_reactions
    engine.keep_log(False)
    with _script(engine, tuple(faces)):
        engine.set_up(battle.seed, battle.number)
    engine.keep_log(battle.events)
    battle.ask_reactions = asks
    for team in teams:
        battle.set_ai(team.name, team.ai)
    return battle


@contextmanager
def _script(arena: Arena, faces: tuple[int, ...]) -> Iterator[None]:
    arena.begin_script(faces)
    try:
        yield
    finally:
        used, misfit = arena.end_script()
    if misfit or used != len(faces):
        fault = "a face does not fit its die; " if misfit else ""
        raise AssertionError(f"{fault}{used} dice were rolled, and {len(faces)} were scripted: {faces}")
