"""Actions as integers below 2**63. The layout is version `Action.ENCODING`, which each integer carries."""

from affray._battle.lexicon import Lexicon
from affray.fastcore.actions import Action, Cell, Order
from affray.fastcore.core import NONE, Query, Verb
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

# From the lowest bit. What may be NONE is stored plus one. An approach keeps its nearness where a part would be.
_WIDTHS = {"version": 3, "verb": 4, "option": 11, "push": 1, "speed": 2, "facing": 4, "call": 10, "aimed": 2, "aim": 26}
_NOWHERE, _AT_CREATURE, _AT_CELL, _AT_SQUARE = range(4)
_SIDE = 4096
_DETAILS = 8


def encode(query: Query, action: Action) -> int:
    lexicon: Lexicon = query.arena.lexicon
    order = lexicon.order(query, action)
    if len(order) > 9:
        raise AffrayError("a move with waypoints has no code; encode a move to each of them in turn")
    verb, option, target, cell, push, part, detail, facing, speed = order[:9]
    if verb == Verb.USE and action.target is not None and lexicon.option_row(query.kind, option)["strike_count"]:
        cell = None if action.cell is None else query.arena.checked_cell(action.cell)  # Even if the weapon ignores it.
    if cell and target == NONE:
        aimed, aim = _AT_CELL, cell[1] * _SIDE + cell[0]
    elif cell:
        aimed, aim = _AT_SQUARE, _pack_square(query, target, cell)
    else:
        aimed, aim = (_NOWHERE, 0) if target == NONE else (_AT_CREATURE, target)
    call = (part + 1) * _DETAILS + detail
    code = 0
    values = (Action.ENCODING, verb, option + 1, push, speed, facing + 1, call, aimed, aim)
    for value, width in reversed(list(zip(values, _WIDTHS.values(), strict=True))):
        code = code << width | value
    return code


def decode(query: Query, code: int) -> Action:
    rest = number = whole_number("an action's code", code, 0, 2**63 - 1)
    values = []
    for width in _WIDTHS.values():
        rest, value = divmod(rest, 1 << width)
        values.append(value)
    version, verb, option, push, speed, facing, call, aimed, aim = values
    if version != Action.ENCODING:
        raise AffrayError(f"{number} is in version {version} of the encoding of actions, not {Action.ENCODING}")
    part, detail = (0, call) if verb == Verb.APPROACH else divmod(call, _DETAILS)
    try:
        target, cell = _unpack_aim(query, aimed, aim)
        order: Order = (verb, option - 1, target, cell, push, part - 1, detail, facing - 1, speed)
        action: Action = query.arena.lexicon.action(query, order)
        if encode(query, action) == number:
            return action
    except (LookupError, AffrayError):
        pass
    raise AffrayError(f"{number} is not the code of an action of that creature")


def _pack_square(query: Query, target: int, cell: Cell) -> int:
    """Where the id does not fit beside the cell, the target is whoever stands there."""
    ground = query.arena.lexicon.compiled.scenario.map
    place: int = cell[1] * ground.width + cell[0]
    both: int = place + (target + 1) * ground.width * ground.height
    if both < 1 << _WIDTHS["aim"]:
        return both
    if query.known_occupant(cell) != target:
        raise AffrayError(f"creature {target} is not on {cell}")
    return place


def _unpack_aim(query: Query, aimed: int, aim: int) -> tuple[int, Cell | None]:
    if aimed == _AT_CELL:
        return NONE, (aim % _SIDE, aim // _SIDE)
    if aimed != _AT_SQUARE:
        return aim if aimed == _AT_CREATURE else NONE, None
    ground = query.arena.lexicon.compiled.scenario.map
    number, place = divmod(aim, ground.width * ground.height)
    cell = (place % ground.width, place // ground.width)
    return number - 1 if number else query.known_occupant(cell), cell
