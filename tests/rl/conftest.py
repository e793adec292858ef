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
