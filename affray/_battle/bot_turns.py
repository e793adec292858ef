"""The turns of the teams that bots play. To the engine they are humans' teams, whose orders come from here."""

import traceback
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from affray._battle.bot import Bot
from affray._battle.combatant import Combatant
from affray._battle.core import Who
from affray._battle.refusals import IllegalAction, checked_order
from affray._battle.reports import Question, TeamState, Turn
from affray._battle.rules import Ruling
from affray._spec.names import printable, quote
from affray.fastcore.actions import Action, Order
from affray.fastcore.core import Ai, Editor, Stop, Verb
from affray.fastcore.errors import AffrayError

MOST_FREE_ACTIONS = 16  # In a turn, as for policies.

_running: ContextVar[tuple[Bot, ...]] = ContextVar("running", default=())


class _Spending(NamedTuple):
    """An action is free unless it takes AP, or else movement, to a new low. So a turn ends even if AP come back."""

    turn: tuple[int, int]  # The round and the creature.
    lowest: tuple[int, int]
    free_actions: int


class BotTurns(Ruling):
    _spending: _Spending | None = None

    def set_ai(self, team: str, ai: str | Bot) -> None:
        """Hand a team to "human", a stock AI or a Bot, at any time. Raises AffrayError."""
        if callable(ai):
            raise AffrayError("a function plays a team as affray.Bot(function); for a policy, see affray.rl.suggest")
        index = self._lexicon.team_index(team)
        super().set_ai(team, "human" if isinstance(ai, Bot) else ai)
        others = {each: bot for each, bot in self._bots.items() if each != index}
        self._bots = {**others, index: ai} if isinstance(ai, Bot) else others

    @property
    def teams(self) -> tuple[TeamState, ...]:
        """In the scenario's order."""
        bots = self._bots
        return tuple(
            replace(team, ai=bots[index] or "tactical") if index in bots else team
            for index, team in enumerate(super().teams)
        )

    @property
    def decision(self) -> Turn | Question | None:
        """What the battle waits for from a human, if anything."""
        return None if self._bots and self._bots_creature() else super().decision

    def suggest(self, creature: Who, ai: str | Bot = "tactical") -> Action | None:
        """What an AI would do in a creature's place. None if it would decline its Question, or it is not its turn."""
        if not isinstance(ai, Bot):
            return super().suggest(creature, ai)
        editor = self._editor(creature)
        if self.is_over or self._engine.question or not editor.acting or ai in _running.get():
            return super().suggest(creature)
        return self._lexicon.action(editor, self._ask(ai, editor))

    def _bots_of_clone(self) -> Mapping[int, Bot | None]:
        """A bot that looks ahead must set off neither itself nor another."""
        return MappingProxyType(dict.fromkeys(self._bots)) if self._is_asking or _running.get() else self._bots

    def _bots_creature(self) -> Editor | None:
        """The creature that the engine waits for, if it is a bot's."""
        engine = self._engine
        if (stop := engine.stop()) not in (Stop.AWAITS_INTENT, Stop.AWAITS_ANSWER):
            return None
        question = engine.question if stop == Stop.AWAITS_ANSWER else None
        editor = Editor(engine, question[0] if question else engine.acting()[0])
        return editor if editor.team in self._bots else None

    def _tick_for_bot(self) -> bool:
        if (editor := self._bots_creature()) is None:
            return False
        bot = self._bots[editor.team]
        if self._engine.question:
            editor.answer(self._engine.suggest(editor.id, Ai.TACTICAL))
        elif bot is None or bot in _running.get():
            self.set_ai(self._lexicon.teams[editor.team], "tactical")
        else:
            is_spent = self._count_free_actions(editor) >= MOST_FREE_ACTIONS
            order = checked_order(editor, Action.end_turn()) if is_spent else self._ask(bot, editor)
            editor.order(order)
            if order[0] == Verb.END_TURN:
                self._spending = None
        self._tick()
        return True

    def _count_free_actions(self, editor: Editor) -> int:
        turn, left, last = (self.round, editor.id), (editor.ap, Combatant(editor).movement), self._spending
        if last is None or last.turn != turn:
            self._spending = _Spending(turn, left, 0)
        else:
            self._spending = _Spending(turn, min(left, last.lowest), last.free_actions + (left >= last.lowest))
        return self._spending.free_actions

    def _ask(self, bot: Bot, editor: Editor) -> Order:
        """The legal order that a bot gives. Raises AffrayError, and the battle is then as the bot left it."""
        token, was_asking, self._is_asking = _running.set((*_running.get(), bot)), self._is_asking, True
        try:
            action = bot.function(self, Combatant(editor))
        except Exception as error:
            raise AffrayError(f"{self._title(bot, editor)} {_failure(error)}") from error
        finally:
            self._is_asking = was_asking
            _running.reset(token)
        if not isinstance(action, Action):
            why = f"returned {quote(action)}, which is no Action; Action.end_turn() ends a turn"
            raise IllegalAction(f"{self._title(bot, editor)} {why}")
        try:
            return checked_order(editor, action)
        except IllegalAction as error:
            message = f"{self._title(bot, editor)} chose an illegal action: {error}"
            raise IllegalAction(message, error.why, error.reason) from None

    def _title(self, bot: Bot, editor: Editor) -> str:
        team = quote(self._lexicon.team_name(editor.team))
        return printable(f"in battle {self.number} of seed {self.seed}, round {self.round}, {bot} (team {team})")


def _failure(error: Exception) -> str:
    """With the line of the bot's own file that it came through last, since a command shows no traceback."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [f" (line {frame.lineno}, in {frame.name})" for frame in frames if frame.filename == frames[0].filename]
    return printable(f"raised {type(error).__name__}{f': {error}' * bool(str(error))}{''.join(own[-1:])}")
