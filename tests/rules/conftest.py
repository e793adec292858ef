"""A small real battle in which the test plays everybody and supplies every die.

Each test that takes `fight` runs on squares and on hexes. `rolls` are die faces in the order that the rules call for
them, and the test fails if one is missing or left over. Along a row, distances are the same on both grids.
"""

import pytest

from affray import Action, IllegalAction, Scenario, events
from affray._battle.combatant import Combatant
from affray._battle.scripting import rolling, scripted_start

HOME = (4, 4)
TEAMS = {"hero": "red", "foe": "blue", "ally": "red", "other": "blue"}
INDIVIDUAL_KEYS = ("at", "current_hp", "arrives", "stance")


class Log(list):
    """The events of one action."""

    def of(self, kind):
        return [event for event in self if isinstance(event, kind)]

    def only(self, kind):
        [event] = self.of(kind)
        return event

    @property
    def rolls(self):
        return self.of(events.AttackRolled)

    @property
    def roll(self):
        return self.only(events.AttackRolled)

    @property
    def modifiers(self):
        return dict(self.roll.modifiers)

    @property
    def bonuses(self):
        return [roll.total - roll.face for roll in self.rolls]

    @property
    def damage(self):
        return [event.amount for event in self.of(events.Damaged)]

    @property
    def save(self):
        return self.only(events.SaveRolled)


class Fighter(Combatant):
    """A creature that takes orders."""

    def __init__(self, battle, name):
        super().__init__(battle.creature(name)._reader)
        self.battle = battle

    def _played(self, play, rolls):
        self.battle.drain()
        with rolling(self.battle, *rolls):
            play()
            self.battle.advance()
        return Log(self.battle.drain())

    def do(self, action, rolls=()):
        return self._played(lambda: self.battle.act(self, action), rolls)

    def attack(self, target, weapon=None, *, rolls=(), **manner):
        return self.do(Action.attack(target, weapon, **manner), rolls)

    def move(self, cells):
        return self.do(Action.move(self.east(cells)))

    def decline(self, rolls=()):
        return self._played(lambda: self.battle.answer(None), rolls)

    def end_turn(self, rolls=()):
        """With its team-mates."""
        assert self.acting
        group = self.battle.acting
        return self._played(lambda: [self.battle.act(each, Action.end_turn()) for each in group], rolls)

    def refusal(self, action):
        """Why it may not, after showing that trying changes nothing."""
        before = self.battle.digest
        with pytest.raises(IllegalAction) as refused, rolling(self.battle):
            self.battle.act(self, action)
        assert self.battle.digest == before
        return refused.value.reason

    def cannot_attack(self, target, weapon=None, **manner):
        return self.refusal(Action.attack(target, weapon, **manner))

    def suffer(self, condition, **terms):
        return self.battle.apply_condition(self, condition, **terms)

    def east(self, cells):
        return self.cell[0] + cells, self.cell[1]

    def weapon(self, name):
        return next(weapon for weapon in self.weapons if weapon.name == name)

    @property
    def offered(self):
        """The reactions that it is being asked about; "attack" is the Reaction Attack."""
        question = self.battle.decision
        options = question.options if getattr(question, "creature", None) == self.id else ()
        return {option.technique or "attack" for option in options}

    @property
    def has(self):
        return {condition.name for condition in self.conditions}

    @property
    def pools(self):
        return {part.name: part.hp for part in self.parts}

    @property
    def lost(self):
        return self.max_hp - self.hp


def read_picture(picture):
    """Terrain letters, and the initials of the fighters, who stand on open ground."""
    rows = ["".join(row.split()) for row in picture.strip().splitlines()]
    cells = {letter: (x, y) for y, row in enumerate(rows) for x, letter in enumerate(row)}
    places = {name: cells[name[0].upper()] for name in TEAMS if name[0].upper() in cells}
    return {"rows": "\n".join(rows).translate(str.maketrans("HFAO", "...."))}, places


def stage(grid, hero=None, foe=None, *, ally=None, other=None, feet=5, picture=None, rules=None, teams=None, **tables):
    """The hero, the foe, and the hero's ally and the other foe if there are any, at the start of the hero's turn.

    Each is a creature's entry, with 100 HP and AC 10 unless it says otherwise. The hero has a club. The foe's anchor
    is `feet` east of the hero's. Wounds are off, since they would add saves to tests of other rules.
    """
    field = {"width": HOME[0] + feet // 5 + 16, "height": 12}
    field, places = read_picture(picture) if picture else (field, {"hero": HOME, "foe": (HOME[0] + feet // 5, HOME[1])})
    given = {"hero": {"weapons": ["club"], **(hero or {})}, "foe": foe, "ally": ally, "other": other}
    entries = {
        name: {"hp": 100, **(entry or {})} for name, entry in given.items() if entry is not None or name in places
    }
    teams = {name: {"ai": "human", "units": {}, **(teams or {}).get(name, {})} for name in ("red", "blue")}
    for name, entry in entries.items():
        particulars = {key: entry.pop(key) for key in INDIVIDUAL_KEYS if key in entry}
        teams[TEAMS[name]]["units"][name] = [{"name": name, "at": places.get(name), **particulars}]
    data = {
        "rules": {"grid": grid, "initiative": "side", "wounds": False, **(rules or {})},
        "map": field,
        "teams": teams,
        **tables,
        "creatures": entries | tables.get("creatures", {}),
    }
    initiative = [20, 1, 1][: 2 + ("objects" in tables or "+" in (picture or ""))]
    battle = scripted_start(Scenario.from_dict(data), initiative, ask_reactions=True, events=True)
    battle.advance()
    return [Fighter(battle, name) for name in entries]


@pytest.fixture(params=["square", "hex"])
def grid(request):
    return request.param


@pytest.fixture
def fight(grid):
    return lambda *fighters, **setting: stage(grid, *fighters, **setting)


@pytest.fixture
def on_squares():
    return lambda *fighters, **setting: stage("square", *fighters, **setting)


@pytest.fixture
def on_hexes():
    return lambda *fighters, **setting: stage("hex", *fighters, **setting)
