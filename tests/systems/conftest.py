"""Small scenes, drawn as maps with a letter for each creature."""

import functools

import pytest

from affray import Battle, Scenario, events

TERRAIN = ".#:~=%o"
POST = {"hp": 500, "ac": 10, "speed": 0, "action_points": 0, "reaction_points": 0}
FIGHTER = {"hp": 60, "strength": 3, "dexterity": 3, "proficiency": 4, "weapons": ["longsword"]}


def build(drawing, ai, *, foe="brute", red=None, blue=None, rules=None, **entries):
    """Capitals are the red team, which `ai` plays, and small letters the blue. Each unit is named by its letter.

    An entry of one letter says how that kind differs from a plain fighter; `F`, `p` and `q` are idle posts,
    and `+` is a door. Other entries are sections of the scenario.
    """
    rows = drawing.split()
    creatures = {}
    teams = {"red": {"ai": ai, "units": {}, **(red or {})}, "blue": {"ai": foe, "units": {}, **(blue or {})}}
    doors = []
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter == "+":
                doors.append([x, y])
            elif letter not in TERRAIN:
                team = "red" if letter.isupper() else "blue"
                kind = f"{team} {letter}"
                creatures[kind] = (POST if letter in "Fpq" else FIGHTER) | entries.get(letter, {})
                units = teams[team]["units"].setdefault(kind, [])
                units.append({"name": f"{letter}{len(units) or ''}", "at": [x, y]})
    return Scenario.from_dict(
        {
            "rules": {"max_rounds": 12, "wounds": False, **(rules or {})},
            "map": {"rows": "\n".join("".join(c if c in TERRAIN else "." for c in row) for row in rows)},
            "creatures": creatures,
            "teams": teams,
            "objects": {"door": doors} if doors else {},
            **{section: table for section, table in entries.items() if len(section) > 1},
        }
    )


class Scene:
    """A battle, and what has been done in it."""

    def __init__(self, scenario, seed):
        self.battle = Battle(scenario, seed, events=True)
        self.events = []

    def __getitem__(self, name):
        return self.battle.creature(name)

    def play(self, rounds=None):
        """To the end of that round, or of the battle."""
        while not self.battle.is_over:
            ahead = self.battle.clone()
            ahead.tick()
            if rounds and ahead.round > rounds:
                break
            self.battle.tick()
        self.events += self.battle.drain()
        return self

    def of(self, kind, name):
        return [event for event in self.events if isinstance(event, kind) and event.creature == self[name].id]

    def actions(self, name, verb=None):
        return [event.action for event in self.of(events.Acted, name) if verb in (None, event.action.verb)]

    def reactions(self, name):
        return [event.action for event in self.of(events.Acted, name) if event.reaction]

    def hurt(self, name):
        return self[name].hp < self[name].max_hp


@pytest.fixture
def staged():
    return build


@pytest.fixture(params=[1, 2, 3], ids="seed{}".format)
def stage(request):
    @functools.wraps(build)
    def begin(*arguments, **entries):
        return Scene(build(*arguments, **entries), request.param)

    return begin
