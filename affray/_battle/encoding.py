"""Actions as integers below 2**63. The layout is version `Action.ENCODING`, which each integer carries."""

from affray._battle.lexicon import Lexicon
from affray.fastcore.actions import Action, Order
from affray.fastcore.core import NONE, Aim, Query, Verb
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

# From the lowest bit. What may be NONE is stored plus one. An approach keeps its nearness where a part would be.
_WIDTHS = {"version": 3, "verb": 4, "option": 11, "push": 1, "speed": 2, "facing": 4, "call": 10, "aimed": 2, "aim": 24}
_NOWHERE, _AT_CREATURE, _AT_CELL = range(3)
_SIDE = 4096
_DETAILS = 8


def encode(query: Query, action: Action) -> int:
    """Of an action that names both a creature and a cell, an area keeps the cell and any other the creature."""
    lexicon: Lexicon = query.arena.lexicon
    verb, option, target, cell, push, part, detail, facing, speed = lexicon.order(query, action)
    if cell and (target == NONE or lexicon.option_row(query.kind, option)["aim"] == Aim.AT_CELL):
        aimed, aim = _AT_CELL, cell[1] * _SIDE + cell[0]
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
    cell = (aim % _SIDE, aim // _SIDE) if aimed == _AT_CELL else None
    order: Order = (
        verb,
        option - 1,
        aim if aimed == _AT_CREATURE else NONE,
        cell,
        push,
        part - 1,
        detail,
        facing - 1,
        speed,
    )
    try:
        action: Action = query.arena.lexicon.action(query, order)
        if encode(query, action) == number:
            return action
    except (LookupError, AffrayError):
        pass
    raise AffrayError(f"{number} is not the code of an action of that creature")
