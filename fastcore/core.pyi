from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray.fastcore.actions import Cell, Order

NONE: int
CELL_FEET: int
MEAN_SCALE: int
GRENADE_SCALE: int
MAX_WAYPOINTS: int
SECOND_ROLL: int
AI_BITS: int
MOST_PLAYOUTS: int

class Ai(IntEnum):
    TACTICAL = 0
    BRUTE = 1
    RANDOM = 2
    HUMAN = 3
    POLICY = 4

class SpeedMode(IntEnum):
    LAND = 0
    FLY = 1
    SWIM = 2

class Save(IntEnum):
    NO_SAVE = 0
    FORTITUDE = 1
    REFLEX = 2
    WILL = 3
    STRENGTH_SAVE = 4
    DEXTERITY_SAVE = 5
    CONSTITUTION_SAVE = 6
    INTELLIGENCE_SAVE = 7
    WISDOM_SAVE = 8
    CHARISMA_SAVE = 9

class Delivery(IntEnum):
    DIRECT = 0
    SPLASH = 1
    GRENADE = 2
    AEROSOL = 3
    SWEEP = 4
    GLANCE = 5

class Aim(IntEnum):
    AT_ENEMY = 0
    AT_CELL = 1
    AT_ALLY = 2
    AT_SELF = 3

class Trigger(IntEnum):
    OWN_TURN = 0
    PROVOKED = 1
    MOVES_IN_REACH = 2
    OWN_MISS = 3
    AT_MOMENT = 4
    MOVES_IN_RANGE = 5

class Outline(IntEnum):
    PATTERN = 0
    ARC = 1
    BLOCK = 2

class Stat(IntEnum):
    """Named after the keys of a condition. Python only iterates over them, so one stands for all."""

    AC = 1

class Tag(IntEnum):
    """Named after the keys of an effect. Those that Python does not name are left out."""

    OP_HEAL = 0
    OP_CONDITION = 2
    OP_MAX_HP = 4
    OP_COUNTERS = 8

class Whom(IntEnum):
    THE_TARGET = 0
    THE_HOLDER = 1
    THE_OTHER = 2
    ITS_ALLIES = 3
    ITS_ENEMIES = 4
    EVERYONE = 5
    NEAREST_ENEMY = 6

class Tie(IntEnum):
    UNTIED = 0
    WHILE_UP = 1
    WHILE_IN_REACH = 2

class On(IntEnum):
    STANDING = 0
    ON_BATTLE_START = 1
    ON_TURN_START = 2
    ON_TURN_END = 3
    ON_OTHER_TURN_END = 4
    ON_HIT = 5
    ON_MISS = 6
    ON_WAS_HIT = 7
    ON_WAS_MISSED = 8
    ON_HURT = 9
    ON_SAVE_FAILED = 10
    ON_FALLING = 11
    ON_FELL = 12
    ON_KILL = 13
    ON_ATTACK_ROLL = 14
    DUE_REVIEW = 15
    DUE_END_OF_TURN = 16
    DUE_SUMMONS = 17
    DUE_ATTACK = 18
    DUE_HAZARDS = 19
    DUE_DEATH_SAVE = 20
    ON_OTHER_TURN_START = 21
    ON_WOULD_BE_HIT = 22
    ON_DYING = 23

class Need(IntEnum):
    AN_OTHER = 1
    AN_ATTACK = 2
    AN_OUTCOME = 4
    SOME_DAMAGE = 8
    SOME_TAGS = 16
    AN_AREA = 32
    A_MARGIN = 64

class Party(IntEnum):
    SELF = 0
    OTHER = 1
    BEARER = 2

class Fact(IntEnum):
    FACT_STRENGTH = 0
    FACT_DEXTERITY = 1
    FACT_CONSTITUTION = 2
    FACT_INTELLIGENCE = 3
    FACT_WISDOM = 4
    FACT_CHARISMA = 5
    FACT_PROFICIENCY = 6
    FACT_HP = 7
    FACT_MAX_HP = 8
    FACT_MOVED = 9
    FACT_SIZE = 10
    FACT_HAS = 11
    FACT_COUNTER = 12
    FACT_ACTING = 13
    FACT_ACTED = 14
    FACT_HOLDING = 15
    FACT_TIED = 16
    FACT_ALLIES_NEAR = 17
    FACT_ENEMIES_NEAR = 18
    FACT_DAMAGE = 19
    FACT_OVERKILL = 20
    FACT_TAGGED = 21
    FACT_DISTANCE = 22
    FACT_ROUND = 23
    FACT_MELEE = 24
    FACT_RANGED = 25
    FACT_ADVANTAGE = 26
    FACT_MARGIN = 27
    FACT_CRITICAL = 28
    FACT_COVER = 29
    FACT_FLANKING = 30

class Key(IntEnum):
    KEY_QUIRKS = 22
    KEY_SPEED = 24
    KEY_SAVE_ADVANTAGE = 25
    KEY_RESIST = 26
    KEY_IMMUNE = 27
    KEY_EXTRA_DAMAGE = 28
    KEY_BONUS_DAMAGE = 29
    KEY_DAMAGE = 30

class Quirk(IntEnum):
    WITHOUT_PROVOKES = 0
    WITHOUT_HEALING = 1
    WITHOUT_EXTRA_ATTACKS = 2
    WITHOUT_FREE_ACTIONS = 3
    EVASION = 4
    CRITICAL = 5
    CRITICAL_AGAINST = 6

class Rulebook:
    @property
    def has_field_rules(self) -> bool: ...
    def __init__(self, rows: dict[str, Any], earlier: Rulebook | None = None) -> None: ...
    @property
    def blocks(self) -> dict[str, bytearray]: ...

class Ground(IntEnum):
    OPEN = 0
    WALL = 1
    DIFFICULT = 2
    WATER = 3
    GLASS = 4
    SMOKE = 5
    LOW_COVER = 6
    BORDER = 7

SQUARE_STEPS: tuple[tuple[int, int], ...]
HEX_STEPS: tuple[tuple[int, int], ...]

class Terrain:
    def __init__(self, width: int, height: int, hex: bool, ground: bytes) -> None: ...
    def ground(self) -> bytes: ...
    def footprint(self, x: int, y: int, shape: int) -> list[tuple[int, int]]: ...

class Access(IntEnum):
    SHUT_OFF = 0
    OPEN_AIR = 1
    WAY_THERE = 2

class Footholds:
    def __init__(self, terrain: Terrain) -> None: ...
    def find(
        self,
        shape: int,
        footing: bytes,
        zones: Iterable[tuple[int, int, int, int]],
        fought_in: Iterable[tuple[tuple[int, int, int, int], bytes]],
    ) -> list[tuple[int, int, int, int]]: ...

class Status(IntEnum):
    ACTIVE = 0
    WAITING = 1
    DEAD = 2
    UNCONSCIOUS = 3
    REMOVED = 4
    DYING = 5

class Verb(IntEnum):
    WAIT = 0
    END_TURN = 1
    MOVE = 2
    APPROACH = 3
    STEP = 4
    DASH = 5
    STAND = 6
    USE = 7
    RELOAD = 8
    DRAW = 9
    PICK_UP = 10
    DEFEND = 11
    SHAKE_OFF = 12
    OPEN_DOOR = 13
    CLOSE_DOOR = 14

class Subject(IntEnum):
    NO_SUBJECT = 0
    A_CELL = 1
    AN_OPTION = 2
    A_WEAPON = 3
    A_CONDITION = 4
    A_DOOR = 5

def subject_of(verb: int) -> int: ...

class Ending(IntEnum):
    ONGOING = 0
    LAST_STANDING = 1
    NOBODY_STANDING = 2
    ROUND_LIMIT = 3
    STALEMATE = 4
    SURVIVED = 5
    REACHED = 6
    QUARRY_DEFEATED = 7
    HOST_DECIDED = 8

class EventType(IntEnum):
    DIE = 0
    MODIFIER = 1
    PORTION = 2
    SHIFT = 3
    EXTRA = 4
    DEFENCE = 5
    CELL = 6
    ROUND_BEGAN = 7
    TURN_BEGAN = 8
    TURN_ENDED = 9
    ACTED = 10
    REFUSED = 11
    STEPPED = 12
    PLACED = 13
    ROLLED = 14
    AIMED = 15
    BURST = 16
    SCATTERED = 17
    COVERED = 18
    DAMAGED = 19
    HEALED = 20
    SAVED = 21
    CHECKED = 22
    AFFLICTED = 23
    RECOVERED = 24
    WOUNDED = 25
    MENDED = 26
    DISARMED = 27
    FELL = 28
    ENDED = 29
    AFFECTED = 30
    TRIGGERED = 31
    CHANCED = 32
    RESCUED = 33
    CHANGED = 34
    RECHARGED = 35
    SUMMONED = 36
    STRUGGLED = 37
    DOOR_MOVED = 38
    SIGHTED = 39
    LOST = 40
    WOKE = 41
    HAZARD_MET = 42
    HAZARD_LAID = 43
    HAZARD_ENDED = 44
    DEATH_SAVED = 45

class Home(IntEnum):
    IN_BATTLE = 0
    IN_TEAM = 1
    IN_MOVE = 2
    IN_ATTACK = 3
    IN_CREATURE = 4
    IN_INTENT = 5
    IN_EXTRA = 6
    IN_POOL = 7
    IN_GEAR = 8
    IN_COUNTER = 9
    IN_SIGHTING = 10
    IN_AFFLICTION = 11

class Field(NamedTuple):
    name: str
    home: int
    offset: int
    type: str
    low: int
    high: int
    default: int | None

FIELDS: list[Field]

def memory_of(store: Arena, home: int) -> tuple[memoryview, tuple[int, int], tuple[int, int]]: ...
def dose_fields() -> tuple[Field, Field]: ...

class Modifier(IntEnum):
    RANGE = 0
    INTO_MELEE = 1
    THREATENED = 2
    CONDITIONS = 3

class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

class Outcome(IntEnum):
    MISS = 0
    HIT = 1
    CRITICAL_HIT = 2

class Refusal(IntEnum):
    LEGAL = 0
    MALFORMED = 1
    NOT_ITS_TURN = 2
    NO_POINTS = 3
    CANNOT_PUSH = 4
    TOO_STRAINED = 5
    USED_UP = 6
    ONCE_A_ROUND = 7
    NO_FOCUS = 8
    NOT_IN_HAND = 9
    NOT_LOADED = 10
    NO_TARGET = 11
    WRONG_SIDE = 12
    TOO_FAR = 13
    TOO_CLOSE = 14
    NO_LINE = 15
    PART_OUT_OF_REACH = 16
    IS_PRONE = 17
    CANNOT_MOVE = 18
    NO_MOVEMENT_LEFT = 19
    NO_ROOM = 20
    NO_PATH = 21
    NO_NEED = 22
    NO_SPARE_ROUNDS = 23
    IS_DROPPED = 24
    CANNOT_BE_SHAKEN_OFF = 25
    NOT_TRIGGERED = 26
    CANNOT_ACT = 27
    ONCE_A_TURN = 28
    NOT_RECHARGED = 29
    CANNOT_SPEND = 30
    TEST_FAILS = 31
    IS_ASLEEP = 32
    NO_HAND = 33
    NOT_A_DOOR = 34
    NO_FREE_ACTIONS = 35

BURST_ROLLS: int
BURST_ROUNDS_DIE: int
BURST_AMMUNITION: int

def draw_bits(stream: int, count: int) -> list[int]: ...
def draw_below(stream: int, bound: int, count: int) -> list[int]: ...
def child_stream(parent: int, index: int) -> int: ...
def work_out_formula(row: dict[str, Any], values: Iterable[int]) -> tuple[int | None, int]: ...

class HostEvent(IntEnum):
    TOUCHED = 62
    RELOCATED = 63

class Snapshot:
    def __init__(self, arena: Arena) -> None: ...
    @property
    def ground(self) -> bytes: ...
    @property
    def individuals(self) -> dict[int, Any]: ...
    @property
    def bytes_held(self) -> int: ...

class Arena:
    names: list[str]
    def number_of_name(self, name: str) -> int: ...
    lexicon: Any
    individuals: dict[int, Any]
    user_state: Any
    seed: int
    number: int
    asks: bool
    logged: int
    def __init__(self, rulebook: Rulebook, terrain: Terrain, lexicon: object) -> None: ...
    def restore(self, snapshot: Snapshot, lexicon: object) -> None: ...
    def reseed(self, seed: int) -> None: ...
    def extend(self, rulebook: Rulebook, lexicon: object) -> None: ...
    @property
    def bytes_held(self) -> int: ...
    @property
    def takes_shortcuts(self) -> bool: ...
    @property
    def count(self) -> int: ...
    @property
    def round(self) -> int: ...
    @property
    def actions(self) -> int: ...
    @property
    def ending(self) -> int: ...
    @property
    def winner(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def digest(self) -> int: ...
    @property
    def standing(self) -> list[int]: ...
    @property
    def question(self) -> tuple[int, int, int] | None: ...
    def ai(self, team: int) -> int: ...
    def set_ai(self, team: int, ai: int) -> None: ...
    def acting(self) -> list[int]: ...
    def groups(self) -> list[tuple[int, int, list[int], bool]]: ...
    def fill_columns(self, columns: NDArray[np.int32]) -> None: ...
    def ground(self) -> bytes: ...
    def change_ground(self, ground: bytes) -> int: ...
    def stranded_on(self, terrain: Terrain) -> int: ...
    def occupant(self, cell: object) -> int: ...
    def door_at(self, cell: object) -> int: ...
    @property
    def hides(self) -> bool: ...
    def sees(self, viewer: object, sight: object) -> bool: ...
    def fill_visible(self, side: int, cells: object) -> None: ...
    def hazards(self) -> dict[tuple[int, int], int]: ...
    def hazards_at(self, cell: object) -> int: ...
    def present_ground(self) -> bytes: ...
    def layers(self) -> bytes: ...
    def set_layers(self, data: bytes) -> None: ...
    def checked_cell(self, cell: object) -> Cell: ...
    def keep_log(self, wanted: bool, types: int = ...) -> None: ...
    def has_logged(self, types: int) -> bool: ...
    def take_records(self) -> list[tuple[int, int, int, int, Cell | None, int, int, int, int, int, int]]: ...
    def begin_script(self, faces: Iterable[int]) -> None: ...
    def end_script(self) -> tuple[int, bool]: ...

def reserve(arena: Arena, count: int) -> None: ...
def row_shifts(arena: Arena) -> list[int]: ...
def read_state(arena: Arena) -> dict[str, Any]: ...
def seal(arena: Arena, data: dict[str, Any]) -> list[str]: ...

class Reader:
    def __init__(self, arena: Arena, id: int) -> None: ...
    def checked_id(self) -> int: ...
    @property
    def generation(self) -> int: ...
    @property
    def is_undone(self) -> bool: ...
    @property
    def arena(self) -> Arena: ...
    @property
    def id(self) -> int: ...
    @property
    def kind(self) -> int: ...
    @property
    def team(self) -> int: ...
    @property
    def status(self) -> int: ...
    @property
    def hp(self) -> int: ...
    @property
    def max_hp(self) -> int: ...
    @property
    def nonlethal(self) -> int: ...
    @property
    def wounds(self) -> int: ...
    @property
    def ac(self) -> int: ...
    @property
    def touch_ac(self) -> int: ...
    @property
    def ap(self) -> int: ...
    @property
    def full_ap(self) -> int: ...
    @property
    def rp(self) -> int: ...
    @property
    def strain(self) -> int: ...
    @property
    def speed(self) -> int: ...
    @property
    def feet_left(self) -> int: ...
    @property
    def reach(self) -> int: ...
    @property
    def threat(self) -> int: ...
    @property
    def initiative(self) -> int: ...
    @property
    def is_open(self) -> bool: ...
    @property
    def asleep(self) -> bool: ...
    @property
    def hidden_from(self) -> int: ...
    def last_seen(self, side: int) -> tuple[int, int] | None: ...
    @property
    def hand(self) -> int: ...
    @property
    def attacked(self) -> int: ...
    @property
    def usual_attack(self) -> int: ...
    @property
    def acting(self) -> bool: ...
    @property
    def defending(self) -> bool: ...
    @property
    def holds(self) -> bool: ...
    @property
    def cell(self) -> Cell | None: ...
    @property
    def intent(self) -> Order | None: ...
    def distance_to(self, other: Reader) -> int: ...
    def pools(self) -> tuple[int, ...]: ...
    def full_pools(self) -> tuple[int, ...]: ...
    def gear(self) -> tuple[tuple[bool, int, int, Cell | None, int], ...]: ...
    @property
    def temporary_hp(self) -> int: ...
    @property
    def is_summoned(self) -> bool: ...
    def stocks(self) -> list[int]: ...
    def spent(self) -> list[bool]: ...
    def uses(self) -> list[int]: ...
    def conditions(self) -> list[tuple[int, int, tuple[int, int, int, int] | None]]: ...
    def doses(self) -> list[dict[str, int]]: ...

class Viewpoint:
    def __enter__(self) -> None: ...
    def __exit__(self, *_: object) -> None: ...

class Query(Reader):
    def viewpoint(self, origin: object = None) -> Viewpoint: ...
    def known_occupant(self, cell: object) -> int: ...
    def whole_path(self, cell: object) -> list[tuple[int, int]]: ...
    def refusal(self, order: Order) -> int: ...
    def legal_orders(self) -> list[Order]: ...
    def legal_approaches(self) -> list[Order]: ...
    def cost(self, order: Order) -> int: ...
    def feet_to_stand(self) -> int: ...
    def span(self, order: Order) -> tuple[int, int, int] | None: ...
    def reachable(self) -> dict[Cell, int]: ...
    def path(self, order: Order) -> list[Cell]: ...
    def threatened(self) -> list[Cell]: ...
    def cover_from(self, attacker: int) -> int: ...
    def danger(self) -> set[Cell]: ...
    def area(self, order: Order) -> tuple[list[Cell], list[int]]: ...
    def exposed(self, order: Order) -> list[tuple[int, int]]: ...

MAX_POINTS: int
MAX_ROUNDS: int
MAX_VALUE: int

class Editor(Query):
    def order(self, order: Order | None) -> None: ...
    def answer(self, order: Order | None) -> None: ...
    def set_hp(self, hp: object) -> None: ...
    def set_max_hp(self, hp: object) -> None: ...
    def start_with(self, hp: object, max_hp: object) -> None: ...
    def set_nonlethal(self, damage: object) -> None: ...
    def set_pool(self, part: int, hp: object) -> None: ...
    def wound(self, part: int) -> None: ...
    def set_ap(self, points: object) -> None: ...
    def set_rp(self, points: object) -> None: ...
    def set_strain(self, strain: object) -> None: ...
    def set_holds(self, holds: bool) -> None: ...
    def set_asleep(self, asleep: bool) -> None: ...
    def set_open(self, is_open: bool) -> None: ...
    def set_reach(self, cells: object) -> None: ...
    def set_hand(self, slot: int) -> None: ...
    def set_rounds(self, slot: int, loaded: object, spare: object) -> None: ...
    def set_spent(self, counter: int, is_spent: bool) -> None: ...
    def set_temporary_hp(self, hp: object) -> None: ...
    def set_used(self, counter: int, times: object) -> None: ...
    def afflict(self, condition: int, terms: dict[str, object]) -> bool: ...
    def recover(self, condition: int) -> bool: ...
    def harm(self, damage: object, type: int, as_hit: bool, part: int, nonlethal: bool) -> int: ...
    def heal(self, hp: object) -> int: ...
    def remove(self) -> None: ...
    def place(self, cell: object) -> None: ...
    def become_variant(self, kind: int) -> None: ...

def refit(
    editor: Editor,
    kind: int,
    slots: list[int],
    counters: list[int],
    parts: list[int],
    hand: int,
    attacked: int,
    max_hp: int,
) -> None: ...
def change_team(editor: Editor, team: int) -> None: ...
def roll(arena: Arena, row: dict[str, Any]) -> int: ...
def spawn(arena: Arena, kind: int, team: int, cell: object, zone: tuple[int, int, int, int]) -> int: ...

class Stop(IntEnum):
    STILL_GOING = 0
    FINISHED = 1
    AWAITS_INTENT = 2
    AWAITS_ANSWER = 3
