import pytest

import affray


@pytest.fixture
def fight(tmp_path):
    """Loads a scenario from its text."""

    def fight(text, *changes):
        (tmp_path / "fight.toml").write_text(text, "utf-8")
        return affray.load(tmp_path / "fight.toml", changes)

    return fight
