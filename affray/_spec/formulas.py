"""Fields that hold formulas: how each sort is read, and finding them again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from affray._spec import limits
from affray._spec.names import quote
from affray._spec.problems import refusal
from affray._spec.values import FEET_UNITS, Reader, dice, number, whole
from affray.fastcore.dice.notation import Dice, Name, parse_formula
from affray.fastcore.errors import AffrayError


class Formula(str):
    """Text that has been read as a formula with names in it."""

    __slots__ = ()


def _parsed(value: Any, what: str) -> Dice:
    if not isinstance(value, str):
        raise refusal(f"must be {what}, not {quote(value)}")
    try:
        formula = parse_formula(value)
    except AffrayError as error:
        raise refusal(str(error)) from None
    for name in formula.names:
        if isinstance(name.argument, int) and not 0 <= name.argument <= limits.NEAR_FEET:
            raise refusal(f"{name.what} looks at most {limits.NEAR_FEET} ft away, not {name.argument:,}")
    return formula


def _text(formula: Dice) -> str:
    return Formula(formula) if formula.names else str(formula)


def amount(low: int, high: int, *, rolled: bool = False, units: Sequence[str] = ()) -> Reader:
    """A whole number between two bounds; or a formula, whose result is clamped, and which has dice only if `rolled`."""
    constant = whole(low, high, units)

    def read(value: Any) -> int | str:
        if not isinstance(value, str) or number(value, units) is not None:
            return int(constant.read(value))
        formula = _parsed(value, "a whole number or a formula")
        if formula.has_dice and not rolled:
            raise refusal("can have no dice, since it is read without rolling")
        return int(constant.read(formula.minimum)) if formula.is_constant else _text(formula)

    return Reader(read, {"anyOf": [{"type": "integer", "minimum": low, "maximum": high}, {"type": "string"}]})


def distance(low: int, high: int) -> Reader:
    return amount(low, high, rolled=True, units=FEET_UNITS)


_DICE = dice(limits.DAMAGE)


def _read_roll(value: Any) -> str:
    """Dice, as damage always is; or a formula with names."""
    try:
        return str(_DICE.read(value))
    except AffrayError:
        if not isinstance(value, str) or number(value) is not None:
            raise
        formula = _parsed(value, "dice or a formula")
        if not formula.names:
            raise
        return _text(formula)


def _read_test(value: Any) -> str:
    formula = _parsed(str(value).lower() if isinstance(value, bool) else value, 'a test such as "self.hp < 10"')
    if formula.has_dice:
        raise refusal("can have no dice, so that previews stay exact; a passive takes `chance`, in percent")
    return _text(formula)


ROLL = Reader(_read_roll, _DICE.schema)
Roll = Annotated[str, ROLL]
Test = Annotated[str, Reader(_read_test, {"type": ["string", "boolean"]})]


def names_in(value: object) -> Iterator[Name]:
    """Those of a field, or of the values of a table."""
    for each in value.values() if isinstance(value, Mapping) else [value]:
        if isinstance(each, Formula):
            yield from parse_formula(each).names
