"""A formula as the integers of the `Dice` struct in model/dice.pxd."""

from typing import Any

from affray.fastcore.dice.formulas import Dice
from affray.fastcore.dice.names import Name
from affray.fastcore.dice.terms import Term

# In the order of Opcode.
_OPCODES = ("number", "name", "term", "negate", "not", "+", "-", "*", "/", "min", "max")
_OPCODES_OF_TESTS = ("<", "<=", ">", ">=", "==", "!=", "and", "or")
_OPCODE = {symbol: index for index, symbol in enumerate(_OPCODES + _OPCODES_OF_TESTS)}
_OPCODE_BITS = 5


def rolling_fields(dice: Dice) -> dict[str, Any]:
    """The fields that rolling it needs. Those left out are 0."""
    plain = dice.plain_terms
    terms = dice.rolls if plain is None else plain
    fields = {"term_count": len(terms), "terms": [_term_fields(term) for term in terms]}
    if plain is not None:
        return fields | {"constant": dice.constant, "is_simple": len(plain) == 1 and not plain[0].keep}
    return fields | {"code_length": len(dice.steps), "code": _code(dice)}


def _term_fields(term: Term) -> dict[str, int]:
    return {
        "sides": term.sides,
        "count": term.count,
        "keep": term.keep,
        "sign": term.sign,
        "first_rank": term.ranks.start,
        "once": term.once,
        "first_reroll": term.rerolls.start,
        "reroll_count": len(term.rerolls),
        "first_explosion": term.explodes.start,
        "explosion_count": len(term.explodes),
    }


def _code(dice: Dice) -> list[int]:
    code: list[int] = []
    rolled: list[bool] = []  # For each number on the stack, whether dice went into it.
    terms = 0
    for step in dice.steps:
        if isinstance(step, str):
            if step not in ("negate", "not"):
                rolled[-2:] = [any(rolled[-2:])]
            symbol, operand = step, int(rolled[-1])
        else:
            rolled.append(isinstance(step, Term))
            if isinstance(step, Term):
                symbol, operand, terms = "term", terms, terms + 1
            else:
                symbol, operand = ("name", dice.names.index(step)) if isinstance(step, Name) else ("number", step)
        code.append(operand << _OPCODE_BITS | _OPCODE[symbol])
    return code
