"""Whole numbers that callers pass to the public functions."""

import operator
from typing import SupportsIndex

from affray.fastcore.errors import AffrayError


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    """`value` as a Python int, if it is an integer of Python's or NumPy's in range. Raises AffrayError otherwise."""
    if type(value) is int and lowest <= value <= highest:  # Testing for a protocol takes microseconds.
        return value
    found = type(value).__name__
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        try:
            number = operator.index(value)
        except TypeError:  # An array has the method, but only a scalar one can use it.
            pass
        else:
            if lowest <= number <= highest:
                return number
            found = f"{number:,}" if number.bit_length() < 128 else "a number that long"
    raise AffrayError(f"{name} must be a whole number from {lowest:,} to {highest:,}, not {found}")
