"""Whole numbers that callers pass to the public functions."""

from affray.fastcore.numbers import whole_number

__all__ = ["whole_number"]
