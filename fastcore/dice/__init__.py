"""Dice: their notation, and rolls in bulk."""
