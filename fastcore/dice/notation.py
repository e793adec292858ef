"""The grammar of dice, such as `2*(1d8+3)`, and of rules' formulas, such as `self.hp < self.max_hp / 2`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from affray.fastcore.dice import names
from affray.fastcore.dice.cursor import Cursor
from affray.fastcore.dice.formulas import MAX_NAMES, Dice, Named, Sum, operate
from affray.fastcore.dice.names import Name
from affray.fastcore.dice.operators import AND, COMPARISON, MAX_TOTAL, NOT, OR, PRODUCT, SUM
from affray.fastcore.dice.spellings import read_advantage, read_dice
from affray.fastcore.dice.terms import Term
from affray.fastcore.errors import AffrayError

__all__ = ["MAX_NAMES", "MAX_TOTAL", "Dice", "Name", "Term", "parse_dice", "parse_formula"]

MAX_CHARACTERS = 500
MAX_DEPTH = 16  # Of brackets.

_OPERATORS = {
    OR: re.compile(r"or\b"),
    AND: re.compile(r"and\b"),
    COMPARISON: re.compile(r"[<>!=]=|[<>=]"),
    SUM: re.compile(r"[-+]"),
    PRODUCT: re.compile(r"[*/]"),
}
_NOT = re.compile(r"not\b")
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[a-z_][a-z_0-9]*")
_QUOTED = re.compile(r"'[^']+'|\"[^\"]+\"")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_OPEN, _CLOSE, _COMMA, _DOT, _END = map(re.compile, (r"\(", r"\)", ",", r"\.", r"\Z"))
_FUNCTIONS = ("min", "max")
_FIRST_WORDS = (*_FUNCTIONS, *names.PARTIES, *names.NEAR_A_PARTY, *names.OF_THE_MOMENT, *names.CONSTANTS)
_FOREIGN = {"&": "write and", "|": "write or", "!": "write not", "x": "write * to multiply", ".": "numbers are whole"}
_TOO_LARGE = f"the limit on a number is {MAX_TOTAL:,} either side of zero"


def parse_dice(text: str | int) -> Dice:
    """Read dice notation, or take a whole number as a constant.

    Raises AffrayError, naming the limit that was passed or the place that cannot be read.
    """
    return _parse(text, with_names=False)


def parse_formula(text: str | int) -> Dice:
    """As `parse_dice`, but it may use names."""
    return _parse(text, with_names=True)


def _parse(text: str | int, *, with_names: bool) -> Dice:
    noun = "formula" if with_names else "dice"
    if isinstance(text, bool) or not isinstance(text, str | int):
        subject = "a formula is" if with_names else "dice are"
        raise AffrayError(f"{subject} text such as '2d6+3', or a whole number, not {type(text).__name__}")
    if isinstance(text, int):
        if abs(text) > MAX_TOTAL:
            raise AffrayError(_TOO_LARGE)
        return Dice((), text)
    if len(text) > MAX_CHARACTERS:
        raise AffrayError(f"bad {noun} {text[:20]!r}...: the limit is {MAX_CHARACTERS} characters, not {len(text):,}")
    try:
        return _read(text, with_names)
    except AffrayError as error:
        raise AffrayError(f"bad {noun} {text!r}: {error}") from None


@lru_cache(maxsize=1024)
def _read(text: str, with_names: bool) -> Dice:
    if not text.strip():
        raise AffrayError("it is empty; write something like 2d6+3")
    dice = _Parser(text, with_names).whole()
    if (length := len(str(dice))) > MAX_CHARACTERS:  # Scenarios and saves hold the standard spelling.
        raise AffrayError(f"the limit is {MAX_CHARACTERS} characters, and its standard spelling has {length:,}")
    return dice


class _Parser(Cursor):
    """By recursive descent. Only a bracket starts again from the top, so MAX_DEPTH bounds the recursion."""

    def __init__(self, typed: str, with_names: bool) -> None:
        super().__init__(typed)
        self.with_names, self.depth = with_names, 0
        self.vast: int | None = None  # The place of a number that is past the limit.
        self.only_adds = True

    def whole(self) -> Dice:
        total = read_advantage(self, self.expression(OR))
        if not self.take(_END):
            raise self.error("expected an operator such as + or -", advice=_FOREIGN.get(self.text[self.ahead], ""))
        if self.vast is None:
            return total.settled()
        # A plain sum is judged by its total alone.
        if self.only_adds and abs(total.constant) < 10 * MAX_TOTAL:
            dice = total.settled()
            if dice.plain_terms is not None and dice.constant == total.constant:
                return dice
        raise self.error(f"{_TOO_LARGE}, and is passed", self.vast)

    def expression(self, level: int) -> Sum:
        """All that binds at least this tightly."""
        if level == NOT:
            return self.negation()
        if level > PRODUCT:
            return self.signed()
        total, operands = self.expression(level + 1), 1
        while match := self.take(_OPERATORS[level]):
            if level == COMPARISON and operands > 1:
                raise self.error("comparisons cannot be chained", match.start(), "join them with and")
            right, operands = self.expression(level + 1), operands + 1
            if level == SUM:
                total = total.plus(right, -1 if match[0] == "-" else 1)
            else:
                total = self.operate("==" if match[0] == "=" else match[0], total, right)
        return total

    def operate(self, symbol: str, left: Sum, right: Sum) -> Sum:
        self.only_adds = False
        return operate(symbol, left, right)

    def negation(self) -> Sum:
        times = 0
        while self.take(_NOT):
            times += 1
        total = self.expression(COMPARISON)
        for _ in range(times if times < 3 else 2 - times % 2):
            total = self.operate("not", total, Sum())
        return total

    def signed(self) -> Sum:
        sign = 1
        while match := self.take(_OPERATORS[SUM]):
            sign *= -1 if match[0] == "-" else 1
        total = Sum().plus(self.operand(), sign)
        while self.take(_LABEL):
            pass
        return total

    def operand(self) -> Sum:
        if (dice := read_dice(self)) is not None:
            return dice
        if match := self.take(_NUMBER):
            if int(match[0]) > MAX_TOTAL and self.vast is None:
                self.vast = match.start()
            return Sum((), int(match[0]))
        if self.take(_OPEN):
            total = self.nested()
            self.need(_CLOSE, "an operator or )")
            return total
        if (match := self.take(_WORD)) and match[0] not in ("and", "or", "not"):
            return self.word(match[0], match.start())
        place = match.start() if match else self.ahead
        what = "a number, a name, or dice such as 2d6," if self.with_names else "a number, or dice such as 2d6,"
        raise self.error(f"expected {what}", place, _FOREIGN.get(self.text[place : place + 1], ""))

    def nested(self) -> Sum:
        if self.depth == MAX_DEPTH:
            raise self.error(f"the limit is {MAX_DEPTH} brackets within each other, and is passed")
        self.depth += 1
        total = self.expression(OR)
        self.depth -= 1
        return total

    def word(self, word: str, place: int) -> Sum:
        if word in _FUNCTIONS:
            return self.call(word)
        if word in names.CONSTANTS and (self.with_names or word not in names.SIZES):
            return Sum((), names.CONSTANTS[word])
        if not self.with_names:
            advice = "only a rule's formula can use names" if word in _FIRST_WORDS else _guess(word, _FUNCTIONS)
            raise self.error(f'expected a number, or dice such as 2d6, not "{word}",', place, advice)
        if word not in _FIRST_WORDS:
            advice = _guess(word, [*_FIRST_WORDS, *(f"self.{each}" for each in names.OF_A_PARTY)])
            raise self.error(f'unknown name "{word}"', place, advice)
        return Sum((Named(self.name(word)),))

    def call(self, function: str) -> Sum:
        self.need(_OPEN, f"( after {function}")
        total = self.nested()
        self.need(_COMMA, f"a comma, since {function} takes two or more numbers,")
        while True:
            total = self.operate(function, total, self.nested())
            if not self.take(_COMMA):
                self.need(_CLOSE, "a comma or )")
                return total

    def name(self, word: str) -> Name:
        if word in names.NEAR_A_PARTY:
            return self.neighbours(word)
        party = None
        if word in names.PARTIES:
            self.need(_DOT, f"a dot, as in {word}.hp,")
            party, word = word, self.one_of(names.OF_A_PARTY)
        if word not in names.WITH_A_WORD:
            return Name(word, party, None)
        self.need(_OPEN, f"( after {word}")
        if match := self.take(_QUOTED):
            argument = self.typed[match.start() + 1 : match.end() - 1]
        else:
            argument = self.typed[slice(*self.need(names.BARE_WORD, "a name").span())]
        self.need(_CLOSE, ")")
        return Name(word, party, argument)

    def neighbours(self, word: str) -> Name:
        self.need(_OPEN, f"(, as in {word}(self, 5),")
        party = self.one_of(names.PARTIES)
        self.need(_COMMA, "a comma and a number of feet")
        place, feet = self.ahead, self.nested().settled()
        if not feet.is_constant or feet.constant < 0:
            raise self.error("expected a fixed number of feet, 0 or more,", place)
        self.need(_CLOSE, ")")
        return Name(word, party, feet.constant)

    def one_of(self, known: tuple[str, ...]) -> str:
        choices = ", ".join(known)
        match = self.need(_WORD, f"one of {choices}")
        if match[0] not in known:
            advice = _guess(match[0], known) or f"choose from {choices}"
            raise self.error(f'unknown name "{match[0]}"', match.start(), advice)
        return match[0]


def _guess(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # Here, since one roll on the command line should start quickly.

    spellings = {each.removeprefix("self."): each for each in known}
    close = [each for each in spellings if sorted(each) == sorted(word) or (len(word) > 2 and each.startswith(word))]
    close = get_close_matches(word, close or spellings, n=1, cutoff=0 if close else 0.7)
    return f'did you mean "{spellings[close[0]]}"?' if close else ""
