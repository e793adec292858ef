"""The battle."""

from collections.abc import Callable, Iterable, Iterator
from typing import Self

from affray._battle import container, history
from affray._battle.bot_turns import BotTurns
from affray._battle.core import Who
from affray._battle.feed import Recording
from affray._battle.lexicon import lexicon_of
from affray._battle.refusals import checked_order
from affray._battle.replays import Replay
from affray._battle.reports import Question, Result, Turn
from affray._compile import compile_scenario
from affray._scenario import ScenarioLike, as_scenario
from affray._seeds import MAX_SEED, resolve_seed
from affray._spec.names import quote
from affray.ecs._worlds import Visit
from affray.events import Rewound
from affray.fastcore.actions import Action
from affray.fastcore.core import Editor
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.systems.engine import Engine


class Battle(BotTurns):
    """One battle of a scenario: number `battle`, from 0, of a seed. Without a seed, one is drawn.

    `humans` names teams for you to control, beside those whose `ai` is "human"; with `ask_reactions` their reactions
    wait for an answer too. `events` keeps events for `drain`, and `record` keeps them for `replay`. Wherever a method
    takes a creature, an id or a named unit's name will do. Raises AffrayError.

    Use a battle and its clones from one thread at a time.
    """

    def __init__(
        self,
        scenario: ScenarioLike,
        seed: int | None = None,
        *,
        battle: int = 0,
        humans: str | Iterable[str] = (),
        ask_reactions: bool = False,
        events: bool = False,
        record: bool = False,
    ) -> None:
        compiled = compile_scenario(as_scenario(scenario))
        seed, number = resolve_seed(seed), whole_number("battle", battle, 0, MAX_SEED)
        self._engine = Engine(compiled.rulebook, compiled.terrain, lexicon_of(compiled))
        self._engine.set_up(seed, number)
        self._engine.asks = bool(ask_reactions)
        for team in humans if isinstance(humans, Iterable) and not isinstance(humans, str) else [humans]:
            self.set_ai(team, "human")
        if events:
            self.events = True
        if record:
            self.record()

    def __repr__(self) -> str:
        state = "over" if self.is_over else "going on"
        return f"<Battle {self.scenario.name!r}, seed {self.seed}, round {self.round}: {state}>"

    def advance(self) -> Turn | Question | None:
        """Tick until a human must act or answer, and say what is wanted; or to the end, and return None."""
        self._advance()
        return self.decision

    def run(self, progress: Callable[[Self], object] | None = None) -> Result:
        """Fight to the end, calling `progress(battle)` many times a second. Raises AffrayError at a human's turn."""
        self._advance(progress)
        if result := self.result:
            return result
        decision = self.decision
        raise AffrayError(
            f"the battle waits for the human who plays {quote(decision and decision.team)}; "
            "use advance() and act(), or hand the team over with set_ai()"
        )

    def act(self, creature: Who, action: Action) -> None:
        """Have a creature take an action, in one tick. Raises IllegalAction, saying why, and then nothing changes.

        A turn lasts until `Action.end_turn()`. Call `advance` afterwards: a reaction may have raised a Question.
        """
        self._catch_up("act in")
        editor = self._editor(creature)
        order = checked_order(editor, action)
        self._remember()
        if self._engine.question:
            editor.answer(order)
        else:
            editor.order(order)
        self._tick()

    def answer(self, reaction: Action | None) -> None:
        """Answer the Question with a reaction, or with None to let it pass. Raises IllegalAction, or AffrayError."""
        self._catch_up("answer in")
        question = self._engine.question
        if question is None:
            raise AffrayError("there is no question to answer")
        if reaction is not None:
            self.act(question[0], reaction)
            return
        self._remember()
        Editor(self._engine, question[0]).answer(None)
        self._tick()

    def clone(self, seed: int | None = None) -> "Battle":
        """A copy that goes its own way; with the same dice to come, unless it is given a `seed`.

        It has the engine's state, your rules and bots, `data` and the saved components; but no events, history, esper
        world or Processors.
        """
        if self._entity_map or self._guests:
            self._reconcile()
        twin = object.__new__(Battle)
        twin._engine = self._engine.clone()
        if user_state := self._engine.user_state:
            twin._engine.user_state = user_state.copy()
        if self._rules:
            self._demand_whole_state()
            twin._set_rules(self._rules)
        if self._bots:
            twin._bots, twin._spending = self._bots_of_clone(), self._spending
        if seed is not None:
            twin.reseed(seed)
        return twin

    def _demand_whole_state(self) -> None:
        if self._engine.is_consulting:
            raise AffrayError("a rule for attack_roll or save_failed runs within a roll, and cannot copy the battle")

    def __copy__(self) -> "Battle":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Battle":
        return self.clone()

    def __reduce__(self) -> tuple[Callable[[bytes], "Battle"], tuple[bytes]]:
        return _unpickled, (b"".join(self._pieces()),)

    def _pieces(self) -> Iterator[bytes]:
        from affray._battle import saves  # It needs NumPy, which a battle otherwise does not.

        self._demand_whole_state()
        return saves.dump(self._reconciled())

    def save(self, path: container.Path) -> None:
        """Write all that a clone would have, scenario included, to a file, atomically. Raises AffrayError."""
        with container.naming(path):
            container.write(path, self._pieces())

    @staticmethod
    def load(
        path: container.Path,
        *,
        events: bool = False,
        record: bool = False,
        setup: Callable[["Battle"], object] | None = None,
    ) -> "Battle":
        """Go on from a save. Raises AffrayError if the file is missing, damaged, or from a newer affray.

        A save holds no code, so `setup(battle)` is called to give it your rules and bots again. Until then, a bot's
        team is a human's.
        """
        with container.naming(path):
            battle = _unpickled(container.read(path))
        battle.events = events
        if record:
            battle.record()
        if setup:
            setup(battle)
        return battle

    def record(self) -> None:
        """Begin a recording at this moment, in place of any earlier one."""
        with self._tuning() as feed:
            feed.recording = Recording(self._scene(), [])

    def replay(self) -> Replay:
        """The recording so far, without what was undone. Raises AffrayError if there is none."""
        self._publish()
        if not (self._feed and self._feed.recording):
            raise AffrayError("nothing is being recorded; pass record=True to Battle, or call record()")
        recording = self._feed.recording
        return Replay(recording.start.copy(), tuple(recording.events), self.seed, self.number)

    def checkpoint(self) -> None:
        """Mark this moment for `undo`, as `act` and `answer` do. The last 100 are kept, or what fits in 64 MB."""
        self._reconcile()
        self._publish()
        self._push()

    def _push(self) -> None:
        self._demand_whole_state()
        if self._history is None:
            self._history = history.History(self._engine)
        self._history.push(self._feed.recording if self._feed else None)

    def _remember(self) -> None:
        if history.fits(self._engine):
            if self._feed:
                self._feed.collect()
            self._push()
        else:
            self._history = None

    @property
    def can_undo(self) -> bool:
        """Whether there is a moment to go back to."""
        return bool(self._history)

    def undo(self) -> None:
        """Go back to the latest checkpoint, or to just before the latest `act` or `answer`. The dice go back too.

        Who controls each team stays as it is now. Raises AffrayError if there is nothing to undo.
        """
        self._catch_up("undo")
        if not self._history:
            raise AffrayError("there is nothing to undo")
        earlier = self._history.pop()
        ais, asks = {team.name: team.ai for team in self.teams}, self.ask_reactions
        self._engine.restore(earlier.snapshot, lexicon_of(earlier.compiled))
        self._engine.logged = 0  # Whatever the subscribers wrote just now is undone too.
        self.ask_reactions, self._spending = asks, None
        for team, ai in ais.items():
            self.set_ai(team, ai)
        self._recast()
        if self._engine.user_state is not None:
            self._engine.user_state.restore(earlier.user_state)
        if feed := self._feed:
            scene = self._scene()
            if feed.recording:
                if earlier.recording and earlier.recording() is feed.recording:
                    del feed.recording.events[earlier.recorded :]
                else:
                    feed.recording = Recording(scene, [])
            rewound = Rewound(scene.round, tuple(scene.terrain), tuple(scene.figures), scene.ending, scene.hazards)
            self._announce(rewound, recorded=False)
            self._publish()

    def _recast(self) -> None:
        """Make the entities agree with the creatures that there are."""
        for guest in self._living_guests():
            with Visit(guest.world):
                guest.forget_unmade(delete=False)
        if self._entity_map:
            with Visit(self._entity_map.world):
                self._entity_map.forget_unmade(delete=True)
                self._entity_map.fill()


def _unpickled(data: bytes) -> Battle:
    from affray._battle import saves

    battle = object.__new__(Battle)
    battle._engine = saves.load(data)
    return battle
