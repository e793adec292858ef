import esper
import pytest

import affray


@pytest.fixture(autouse=True)
def host():
    """A fresh world stands for the host game's."""
    outer = esper.current_world
    esper.switch_world("host")
    yield
    assert esper.current_world == "host"
    esper.switch_world(outer)
    esper.delete_world("host")


@pytest.fixture(scope="session")
def field():
    return affray.Scenario(
        map={"width": 8, "height": 6},
        creatures={"guard": {"hp": 100, "weapons": ["spear"]}},
        teams={"red": {"units": {"guard": [[1, 1]]}}, "blue": {"units": {"guard": [[3, 1], [7, 5]]}}},
    )


@pytest.fixture
def battle(field):
    return affray.Battle(field, seed=1, events=True)
