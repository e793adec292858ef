"""Reading one trait or action, clause by clause. A sentence counts as read only if every word of it was."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import TypeVar

from affray._spec.names import printable
from affray._srd.asides import is_aside
from affray._srd.drafts import Draft, Table
from affray._srd.wording import Sentence, pattern, sentences

_LONGEST_QUOTE = 70
_MAGIC = re.compile(r"\b(magically|this magic|magical(?! healing| means))\b")
_JOINT = pattern(r"and|in addition|each (target|creature)(?= must)|%( (is|becomes))?|be(come)?|is")

Handler = TypeVar("Handler", bound=Callable[..., object])


class Unread(Exception):
    """A clause that fits its pattern makes no sense where it stands."""


@dataclass
class Outcome:
    """What one save, or the lack of one, decides: an effect in the making."""

    keys: Table = field(default_factory=dict)
    tests: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    twists: dict[str, Table] = field(default_factory=dict)  # By a word for each: keys that its condition lacks.
    worse: "Outcome | None" = None  # What a bad failure gives instead. Its keys hold the margin.
    inures: str = ""  # When the target becomes immune: "always", or on "success".
    lasts: str = ""  # "long", or until the end of "its" or "@'s" next turn.
    is_own: bool = False  # It is for the monster itself.
    is_idle: bool = False  # What it does comes after the battle.


@dataclass
class Part:
    """Outcomes, and when and on whom they fall."""

    keys: Table = field(default_factory=dict)  # Of the ability or the passive.
    aim: Table = field(default_factory=dict)  # Of each effect: `to` and `within`.
    tests: list[str] = field(default_factory=list)  # Of each recipient.
    outcomes: list[Outcome] = field(default_factory=list)
    times: int = 1
    weapon: Table | None = None  # Whose attacks set it off.


class Grammar(list[tuple[str, Callable[..., object]]]):
    """Clauses, each with the function that takes the reading and its slots. The longest that fits is taken."""

    def __call__(self, template: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.append((template, handler))
            return handler

        return register


@dataclass
class Reading:
    draft: Draft
    title: str
    limits: Table  # Such as `uses` and `recharge`.
    parts: list[Part] = field(default_factory=lambda: [Part()])
    weapon: Table = field(default_factory=dict)  # If it is an attack.
    variants: dict[str, Table] = field(default_factory=dict)  # Other ways to use that, with the keys that differ.
    opening: str = ""  # Its first sentence, made plain.
    is_magic: bool = False
    has_aside: bool = False
    counts: bool = False  # Some sentence was no aside.
    is_kept: bool = False  # Some rule came of it.
    is_implied: bool = False  # It needs no entry of its own.
    doubts: list[str] = field(default_factory=list)  # What was left out or approximated.
    open: Outcome | None = None  # Which the present sentence is about.
    tests: list[str] = field(default_factory=list)  # Of the present sentence.

    @property
    def part(self) -> Part:
        return self.parts[-1]

    def begin(self, keys: Table | None = None, *tests: str | None, **aim: object) -> Part:
        """Start on a trigger or an aim."""
        self.parts = [*(each for each in self.parts if each.outcomes), Part(keys or {}, aim, [*filter(None, tests)])]
        self.open = None
        return self.part

    def add(self, **keys: object) -> Outcome:
        self.open = Outcome(keys)
        self.part.outcomes.append(self.open)
        return self.open

    def outcome(self) -> Outcome:
        return self.open or self.add()

    def latest(self, key: str = "") -> Outcome:
        """Turn again to the last outcome that has this key; or with none, a condition."""
        if not (self.open and not key and self.open.conditions):
            found = [each for each in self.part.outcomes if (key in each.keys if key else each.conditions)]
            if not found:
                raise Unread
            self.open = found[-1]
        return self.open

    def give(self, entry: Table, name: str = "") -> None:
        """A whole passive, within the limits on its use. With a name, it is shared."""
        uses = {key: value for key, value in self.limits.items() if key in ("uses", "recharge", "per_turn")}
        if "on" in entry:
            entry = entry | uses
        elif uses:
            raise Unread
        self.draft.give("passives", name or self.title, entry, shared=bool(name))
        self.is_kept = True

    def read(self, text: str, grammar: Sequence[tuple[str, Callable[..., object]]]) -> None:
        self.is_magic = bool(_MAGIC.search(text))
        for sentence in sentences(text, self.draft.own_words):
            self.opening = self.opening or sentence.plain
            if is_aside(sentence.plain):
                self.has_aside = True
                continue
            self.counts = True
            if not self._read(sentence.plain, grammar):
                self.leave_out(sentence)

    def leave_out(self, sentence: Sentence) -> None:
        text = sentence.written
        text = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "..."
        self.doubts.append(f"'{printable(text)}'")

    def _read(self, plain: str, grammar: Sequence[tuple[str, Callable[..., object]]]) -> bool:
        """Of a sentence that breaks off, only what came before an "and" is kept, and no condition without an end."""
        old = {id(each): deepcopy(vars(each)) for part in self.parts for each in part.outcomes}
        self.open, self.tests, at, is_joined = None, [], 0, False
        while at < len(plain):
            if end := self._clause(plain, at, grammar):
                at, is_joined = end, False
            elif joint := _JOINT.match(plain, at):
                at, is_joined = joint.end(), is_joined or joint[0] == "and "
            else:
                break
        outcomes = [each for part in self.parts for each in part.outcomes]
        is_whole = at == len(plain) and (not self.tests or any(id(each) not in old for each in outcomes))
        for each in outcomes:
            if not (is_whole or is_joined):
                vars(each).update(old.get(id(each)) or vars(Outcome()))
            elif id(each) not in old:
                each.tests += self.tests
                if not (is_whole or each.keys.keys() & {"rounds", "tied"}):
                    each.conditions = [name for name in each.conditions if name == "prone"]
        return is_whole

    def _clause(self, plain: str, at: int, grammar: Sequence[tuple[str, Callable[..., object]]]) -> int:
        """Where the clause that starts here ends, or 0."""
        fitting = [(found, handler) for template, handler in grammar if (found := pattern(template).match(plain, at))]
        for found, handler in sorted(fitting, key=lambda pair: -pair[0].end()):
            with suppress(Unread):
                handler(self, *found.groups())
                return found.end()
        return 0


def passes(*_: object) -> None:
    """The handler of a clause that adds nothing."""
