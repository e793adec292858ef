"""The row for some dice, or a formula."""

from typing import Any

from affray.fastcore.core import MEAN_SCALE
from affray.fastcore.dice.notation import Dice


def dice_row(dice: Dice) -> dict[str, Any]:
    return {
        "constant": dice.constant,
        "minimum": dice.minimum,
        "maximum": dice.maximum,
        "mean": round(dice.mean * MEAN_SCALE),
        "term_count": len(dice.terms),
        "terms": [{"sides": t.sides, "count": t.count, "keep": t.keep, "sign": t.sign} for t in dice.terms],
    }
