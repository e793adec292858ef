"""The human at the board: whose creature is to be ordered, and the toolbar with which that is done."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from affray import Action, Battle, Question, Turn
from affray.demo.board.board import Board
from affray.demo.playback.base import Playback
from affray.demo.ui import toolbar
from affray.demo.ui.orders import Orders
from affray.demo.ui.widgets import Button, Interface


class Player:
    def __init__(self, playback: Playback, battle: Battle, board: Board) -> None:
        self._playback, self._battle, self._board = playback, battle, board
        self.orders: Orders | None = None
        self._changes = 0  # The playback's, when those were drawn up.
        self._last_commanded: int | None = None  # Of a group, the one that is being moved.

    def refresh(self) -> None:
        """Have orders for the turn that waits, if one does, and none that are out of date."""
        turn = self._playback.decision
        if not isinstance(turn, Turn):
            self.orders = None
        elif (
            not self.orders or self._changes != self._playback.changes or self.orders.creature.id not in turn.creatures
        ):
            self.command(self._last_commanded if self._last_commanded in turn.creatures else turn.creatures[0])

    def can_command(self, creature: int) -> bool:
        return isinstance(turn := self._playback.decision, Turn) and creature in turn.creatures

    def command(self, creature: int) -> None:
        self._last_commanded, self._changes = creature, self._playback.changes
        self.orders = Orders(self._playback, self._battle, creature, partial(self._act, creature))
        self._board.camera.bring_into_view(self._playback.grid.centre(self.orders.creature.cells[0]))

    def draw_toolbar(self, ui: Interface, place: Rect, waiting: str, skip: Callable[[], None] | None) -> int:
        """Returns the height that it took, which may be more."""
        decision, orders = self._playback.decision, self.orders
        if isinstance(decision, Question):
            toolbar.draw_question(ui, place, self._battle, decision, self._answer)
        elif isinstance(decision, Turn) and orders:
            height = toolbar.draw_orders(ui, place, orders, list(self._turn_buttons(decision, orders)))
            if orders.called_target is not None:
                beside = self._board.pixel(self._battle.creature(orders.called_target).cells[0])
                toolbar.draw_called_shot(ui, self._board.camera.view, beside, orders)
            return height
        else:
            toolbar.draw_waiting(ui, place, waiting, skip and Button("Skip to my turn", skip, "k"))
        return 0

    def _turn_buttons(self, turn: Turn, orders: Orders) -> Iterator[Button]:
        creature, group = orders.creature.id, turn.creatures
        spent = orders.creature.action_points == 0
        yield Button("End turn", partial(self._end_turns, (creature,)), "return", chosen=spent)
        if len(group) > 1:
            following = group[(group.index(creature) + 1) % len(group)]
            hint = f"{len(group):,} creatures share this turn"
            yield Button("All", partial(self._end_turns, group), "e", hint=f"End the turn of all. {hint}")
            yield Button("Switch", partial(self.command, following), "tab", hint=hint)
        yield Button("Auto", partial(self._take_advice, creature), "a", hint="Let the tactical AI take one action")
        if orders.can_cancel:
            yield Button("Cancel", orders.cancel, "escape")

    def _act(self, creature: int, action: Action) -> None:
        self.orders = None
        self._battle.act(creature, action)
        self._playback.catch_up()

    def _answer(self, reaction: Action | None) -> None:
        self._battle.answer(reaction)
        self._playback.catch_up()

    def _take_advice(self, creature: int) -> None:
        self._act(creature, self._battle.suggest(creature) or Action.end_turn())

    def _end_turns(self, creatures: tuple[int, ...]) -> None:
        for creature in creatures:
            if isinstance(turn := self._battle.decision, Turn) and creature in turn.creatures:
                self._act(creature, Action.end_turn())
