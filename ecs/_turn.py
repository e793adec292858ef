"""The components of a creature's turn."""

from affray.ecs._component import Component
from affray.fastcore.actions import Action
from affray.fastcore.core import Editor
from affray.fastcore.numbers import whole_number

_MOST_POINTS = 100


class ActionPoints(Component):
    """What a creature has left to spend. Each of its turns refills `current` to `maximum`, and `reactions` too.

    Built with a `maximum` alone, it is full.
    """

    __slots__ = ()
    _SHOWN = ("maximum", "current", "reactions", "strain")

    def __init__(
        self,
        maximum: int | None = None,
        *,
        current: int | None = None,
        reactions: int | None = None,
        strain: int | None = None,
    ) -> None:
        current = maximum if current is None else current
        super().__init__(maximum=maximum, current=current, reactions=reactions, strain=strain)

    @property
    def current(self) -> int:
        """Action Points."""
        return self._editor.ap if self._editor else self._held("current")

    @current.setter
    def current(self, points: int) -> None:
        self._assign("current", points, Editor.set_ap)

    @property
    def maximum(self) -> int:
        """What a turn gives it, from 0 to 100. Reading it counts its conditions; assigning it leaves them aside."""
        return self._editor.full_ap if self._editor else self._held("maximum")

    @maximum.setter
    def maximum(self, points: int) -> None:
        points = whole_number("the AP of a turn", points, 0, _MOST_POINTS)
        if self._editor:
            self._names.vary(self._editor, action_points=points)
        else:
            self._given["maximum"] = points

    @property
    def reactions(self) -> int:
        """Reaction Points."""
        return self._editor.rp if self._editor else self._held("reactions")

    @reactions.setter
    def reactions(self, points: int) -> None:
        self._assign("reactions", points, Editor.set_rp)

    @property
    def strain(self) -> int:
        """Strain taken by Pushing."""
        return self._editor.strain if self._editor else self._held("strain")

    @strain.setter
    def strain(self, strain: int) -> None:
        self._assign("strain", strain, Editor.set_strain)

    @property
    def movement(self) -> int:
        """Feet of movement left this turn."""
        return self._live.feet_left


class Intent(Component):
    """What a creature will do in this tick. The tactics system writes it, and the systems after that carry it out."""

    __slots__ = ()
    _SHOWN = ("action", "acting")

    @property
    def acting(self) -> bool:
        """Whether its turn has begun and not ended."""
        return self._live.acting

    @property
    def action(self) -> Action | None:
        """An action that you assign is neither overwritten nor redirected, and waits for the creature's turn.

        If it is illegal when its moment comes, it is dropped with a `Refused` event.
        """
        order = self._live.intent
        return None if order is None else self._names.action(self._live, order)

    @action.setter
    def action(self, action: Action | None) -> None:
        self._live.order(None if action is None else self._names.order(self._live, action))
