import signal

import pytest

import affray
from affray.ecs import _saved


def pytest_configure():
    # A shell starts its background jobs deaf to Ctrl-C, and the tests that send it would then wait for ever.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--rewrite", action="store_true", help="make the files in tests/promises say what is so now")


@pytest.fixture(autouse=True)
def own_saved_classes(monkeypatch):
    """The latest saved class of a name is the one that is loaded, so one test's must not outlive it."""
    monkeypatch.setattr(_saved, "_classes", dict(_saved._classes))


@pytest.fixture
def refused():
    """The message with which a call is refused."""

    def refused(call, *arguments, **keywords):
        with pytest.raises(affray.ScenarioError) as caught:
            call(*arguments, **keywords)
        return str(caught.value)

    return refused
