import pytest

import affray

SMALL = """
[map]
rows = '''
..#...
......
'''

[weapons.blade]
damage = "1d8"
damage_type = "slashing"
traits = ["two-handed"]

[creatures.hero]
hp = 20
strength = 2
armor = 3
weapons = ["blade"]
techniques = ["pommel_strike"]

[teams.red]
units = { hero = [{ name = "Zoë 勇者", at = [0, 0] }] }

[teams.blue]
units = { goblin = 2 }
"""


@pytest.fixture
def text():
    return SMALL


@pytest.fixture
def write(tmp_path):
    def write(content, name="fight.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def small(write):
    return affray.load(write(SMALL))
