"""The row for some dice, or a formula."""

from typing import Any

from affray.fastcore.core import MEAN_SCALE
from affray.fastcore.dice.code import rolling_fields
from affray.fastcore.dice.notation import MAX_TOTAL, Dice


def dice_row(dice: Dice) -> dict[str, Any]:
    row = rolling_fields(dice)
    if dice.names:
        for fields, term in zip(row["terms"], dice.rolls, strict=True):
            fields["mean"] = round(min(float(term.mean), MAX_TOTAL) * MEAN_SCALE)
    return row | {"minimum": dice.minimum, "maximum": dice.maximum, "mean": round(dice.mean * MEAN_SCALE)}
