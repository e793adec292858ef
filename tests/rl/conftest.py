import numpy as np
import pytest

import affray


def build(red=1, blue=1, *, rules=None, map=None, fighter=None, teams=None, **sections):
    fighter = {"hp": 12, "strength": 2, "proficiency": 3, "weapons": ["longsword"]} | (fighter or {})
    sides = {"red": {"units": {"fighter": red}}, "blue": {"units": {"fighter": blue}}}
    for name, changes in (teams or {}).items():
        sides[name] = sides.get(name, {}) | changes
    return affray.Scenario.from_dict(
        {"rules": rules or {}, "map": map or {"width": 9, "height": 7}, "creatures": {"fighter": fighter}}
        | {"teams": sides}
        | sections
    )


@pytest.fixture
def scenario_of():
    return build


@pytest.fixture
def uniform():
    def uniform(observations, masks, rng):
        return ((1 + rng.random(masks.shape, np.float32)) * masks).argmax(axis=1)

    return uniform


@pytest.fixture
def prefer():
    """A policy that takes the first legal one of some shared actions, or else ends the turn."""

    def prefer(*names):
        numbers = np.array([affray.rl.Encoding().actions.index(name) for name in (*names, "end_turn")])
        return lambda observations, masks, rng=None: numbers[masks[:, numbers].argmax(axis=1)]

    return prefer


@pytest.fixture
def charge(prefer):
    return prefer("attack enemy0", "approach enemy0")


@pytest.fixture(params=["hexes", "fog", "comings and goings"])
def unusual(request):
    """In the last, heroes fall dying and are healed, wolves are summoned, and a whole team arrives late."""
    rules = {"max_rounds": 8}
    if request.param == "hexes":
        return build(2, 2, rules=rules | {"grid": "hex"})
    if request.param == "fog":
        return build(2, 2, rules=rules | {"fog": True}, map={"rows": [".........", *["....#...."] * 3]})
    return build(
        3,
        2,
        rules=rules,
        include="srd5",
        fighter={"hp": 6, "death_saves": True, "abilities": ["heal", "whistle"]},
        abilities={"whistle": {"uses": 1, "effects": [{"summon": "wolf", "rounds": 2}]}},
        teams={"green": {"allies": ["blue"], "waves": [{"round": 2, "units": {"fighter": 1}}]}},
    )


@pytest.fixture
def no_display(monkeypatch):
    pygame = pytest.importorskip("pygame")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield pygame
    pygame.display.quit()
