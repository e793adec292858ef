"""Whole numbers that callers pass to the public functions."""

import operator
from typing import SupportsIndex, TypeGuard

from affray.fastcore.errors import AffrayError


def is_integer(value: object) -> TypeGuard[SupportsIndex]:
    """Whether it can stand for an int, and is no bool. Testing for the protocol itself takes microseconds."""
    return hasattr(type(value), "__index__") and not isinstance(value, bool)


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    """`value` as a Python int, if it is an integer of Python's or NumPy's in range. Raises AffrayError otherwise."""
    if type(value) is int and lowest <= value <= highest:
        return value
    found = type(value).__name__
    if is_integer(value):
        try:
            number = operator.index(value)
        except TypeError:  # An array has the method, but only a scalar one can use it.
            pass
        else:
            if lowest <= number <= highest:
                return number
            found = f"{number:,}" if number.bit_length() < 128 else "a number that long"
    raise AffrayError(f"{name} must be a whole number from {lowest:,} to {highest:,}, not {found}")
