"""What the stock AIs would do, and how a battle may end: the tools of a bot. None of them changes the battle."""

from itertools import chain, islice, zip_longest
from threading import Thread

from affray._battle import fog
from affray._battle.core import Who
from affray._battle.previews import Previews
from affray._battle.refusals import checked_order
from affray._battle.reports import Playouts
from affray._spec import limits
from affray._spec.ais import STOCK_AIS, ai_number, read_ai
from affray._spec.model import FrozenDict
from affray.fastcore.actions import Action
from affray.fastcore.core import NONE, Ai, Editor, Trigger
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.systems.engine import MARGIN_SCALE, Engine

_MOST_PLAYOUTS = 10**9
_USUAL_ROUNDS = 100
_QUICK_AIS = ("tactical", "brute", "random")
_PROVOCATIONS = (Trigger.PROVOKED, Trigger.MOVES_IN_REACH, Trigger.MOVES_IN_RANGE)


class Lookahead(Previews):
    def suggest(self, creature: Who, ai: str = "tactical") -> Action | None:
        """What an AI would do in a creature's place. None if it would decline its Question, or it is not its turn."""
        engine, query = self._engine, self._editor(creature)
        question, number = engine.question, _stock_number(ai)
        if engine.is_over or (question and question[0] != query.id):
            return None
        order = engine.suggest(query.id, number)
        if order and not query.refusal(order):
            return self._lexicon.action(query, order)
        return Action.end_turn() if query.acting and not question else None

    def ponder(self) -> bool:
        """Let the search AI think about its next turn in another thread, and return True for as long as it does.

        A game's loop that ticks only once this is False is never held up by a search. The battle goes just the same.
        """
        engine = self._engine
        if engine.thought is not None and not engine.thought.is_done:
            return True
        if thought := engine.new_thought():
            Thread(target=thought.think, name="affray search", daemon=True).start()
        return thought is not None

    def provokes(self, creature: Who, action: Action) -> dict[int, str]:
        """The enemies that could react to a legal action, in order, each with its trigger as a Question names it.

        That is "provoked", "moves_in_reach", or for overwatch "moves_in_range". Raises IllegalAction, saying why.
        """
        query = self._editor(creature)
        order, found = checked_order(query, action), dict[int, str]()
        if self._engine.question:
            return found
        copy = self._copy()
        copy.reseed(0)
        copy.asks = True
        for team in range(len(self._compiled.teams)):
            copy.set_ai(team, Ai.HUMAN)
        Editor(copy, query.id).order(order)
        copy.tick()
        while question := copy.question:
            reactor, target, bits = question
            triggers = [each.name.lower() for each in _PROVOCATIONS if bits >> each & 1]
            if triggers and target == query.id and not fog.is_hidden(query, reactor):
                found.setdefault(reactor, triggers[0])
            Editor(copy, reactor).answer(None)
            copy.tick()
        return found

    def _copy(self) -> Engine:
        if self._engine.is_consulting:
            raise AffrayError("a rule that runs within a roll cannot copy the battle")
        return self._engine.clone()

    def candidates(self, creature: Who, count: int = 5) -> list[Action]:
        """Up to so many legal actions that `tactical` thinks well of, its own choice first. Raises AffrayError.

        After that, the best attacks and abilities from where it stands take turns with the best moves.
        """
        count, query, own = whole_number("count", count, 1, 1000), self._editor(creature), self.suggest(creature)
        if own is None or self._engine.question:
            return list(dict.fromkeys(filter(None, [own, *self.legal_actions(creature)])))[:count]
        ranked = filter(None, chain.from_iterable(zip_longest(*self._engine.candidates(query.id))))
        others = (self._lexicon.action(query, order) for order in ranked if not query.refusal(order))
        return list(islice(dict.fromkeys([own, *others]), count))

    def playouts(
        self,
        count: int,
        creature: Who | None = None,
        action: Action | None = None,
        *,
        seed: int = 0,
        ai: str | None = None,
        rounds: int = _USUAL_ROUNDS,
    ) -> Playouts:
        """Play copies to the end in the compiled loop, and say how each team fared. Raises AffrayError.

        With a `creature`, they lack whoever is hidden from it; and with an `action` too, each begins with that. Their
        dice follow from `seed` alone, so two calls with one seed compare fairly. `ai` plays every team; left out,
        `brute` and `random` keep theirs and `tactical` takes the rest. One that has not ended `rounds` after this one
        is a draw. Your rules in Python are left out.
        """
        count, seed = whole_number("count", count, 1, _MOST_PLAYOUTS), whole_number("seed", seed, 0, 2**64 - 1)
        rounds, teams = whole_number("rounds", rounds, 0, limits.ROUNDS), self._compiled.teams
        if action is not None and creature is None:
            raise AffrayError("an action needs the creature that takes it")
        if ai is not None and read_ai(ai) not in _QUICK_AIS:
            raise AffrayError(f"playouts are played by {', '.join(_QUICK_AIS)}, and not by {read_ai(ai)}")
        query, copy = None if creature is None else self._editor(creature), self._copy()
        for team in range(len(teams)) if ai is not None else ():
            copy.set_ai(team, _stock_number(ai))
        if query is not None and action is not None:
            order, actor = checked_order(query, action), Editor(copy, query.id)
            (actor.answer if copy.question else actor.order)(order)
        wins, margins = copy.play_out(count, seed, NONE if query is None else self._lexicon.side_of(query.team), rounds)
        return Playouts(
            count=count,
            wins=FrozenDict((team.name, wins[team.side] / count) for team in teams),
            draws=(count - sum(wins)) / count,
            margins=FrozenDict((team.name, margins[team.side] / count / MARGIN_SCALE) for team in teams),
        )


def _stock_number(ai: object) -> int:
    if (name := read_ai(ai)) == "human":
        raise AffrayError(f"that needs one of the stock AIs: {', '.join(STOCK_AIS)}")
    return ai_number(name)
