"""Who in an army is hidden from a side. `Battle.scene` tells that too, but is too slow for thousands."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from affray import Battle, Columns

_ACTIVE = Columns.STATUSES.index("active")
_MEDIUM = Columns.SIZES.index("medium")
_NEAR = 12  # Cells between the anchors of two creatures that touch, at most.
_BESIDE = 5  # Feet.


def hidden_from(
    battle: Battle, team: str, now: Columns, lit: NDArray[np.bool_] | None, conditions: Collection[str]
) -> NDArray[np.bool_]:
    """By id. `lit` is what the team sees under fog, and `conditions` are those that make their bearers unseen."""
    side = [index for index, each in enumerate(battle.teams) if team in (each.name, *each.allies)]
    is_friend = np.isin(now.team, side)
    is_enemy = ~is_friend & (now.team >= 0)
    hidden = np.zeros_like(is_enemy) if lit is None else is_enemy & ~lit[now.y.clip(0), now.x.clip(0)]
    is_active = now.status == _ACTIVE
    if lit is not None:
        for id in np.flatnonzero(hidden & is_active & (now.size > _MEDIUM)).tolist():
            hidden[id] = not any(lit[y, x] for x, y in battle.creature(id).cells)
    for id in np.flatnonzero(is_enemy & is_active & ~hidden).tolist() if conditions else ():
        if any(each.name in conditions for each in battle.creature(id).conditions):
            near = is_friend & is_active & (np.maximum(abs(now.x - now.x[id]), abs(now.y - now.y[id])) <= _NEAR)
            hidden[id] = all(battle.distance(id, friend) > _BESIDE for friend in np.flatnonzero(near).tolist())
    return hidden
