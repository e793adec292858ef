"""A stat block's text as plain sentences, and the patterns that read those.

A plain sentence is in lower case, with no commas, colons or full stop. Dice stand without their average, "saving throw"
is "save", the monster is `@`, and "the target" or "that creature" is `#`.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from affray._spec.values import ABILITIES

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic"),
    *("radiant", "slashing", "thunder"),
)
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# What goes beyond these is not read. With the bounded gaps of patterns, that keeps time linear in the file.
LONGEST_SENTENCE = 600
MOST_SENTENCES = 40

_SLOTS = {
    "n": r"\d{1,4}",
    "dice": r"[1-9]\d?d[1-9]\d{0,2}(?:[+-]\d{1,3})?|[1-9]\d{0,2}",
    "type": "|".join(DAMAGE_TYPES),
    "ability": "|".join(ABILITIES),
    "size": "tiny|small|medium|large|huge|gargantuan",
    "count": "|".join(NUMBERS[1:]),
    "name": r"[\w'-]{1,30}(?: [\w'-]{1,30}){0,2}?",
}
# Words that start a clause, or speak of the fight. No gap in a pattern holds one.
_WEIGHTY = (
    r"and|but|yet|so|while|which|who\w*|when\w*|if|unless|until|because|that|with|for|its?|they|is|are|has|have|can|can't|must"
    r"|(?!lightning)\w+ing|\d*d\d+|damage|attacks?|saves?|hits?|ac|\w*advantage|speed|immune|resistan\w+|dies|kills|invisible"
)
_GAP = rf"(?:(?:\b|(?<! ) )(?!(?:{_WEIGHTY})\b)[\w'-]++){{1,10}}?"
_TYPESET = str.maketrans("’‘−–—", "''-- ", ",;:*")
_AND = re.compile(r"(?:;|, then) (?!and )")
_BREAK = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_REWRITES = [
    (re.compile(wording), plain)
    for wording, plain in (
        (r"\bft\b\.?", "feet"),
        (r"\b\d{1,4} ?\((\d{1,3}) ?(d\d{1,3})(?: ?([+-]) ?(\d{1,3}))?\)", r"\1\2\3\4"),
        (r"saving throw", "save"),
        (r"\b(?:magically|also|then|instantly) |\.(?= )", ""),
        (r"--", " "),
        (r"\bshe\b|\bher$", "it"),
        (r"\bher\b", "its"),
        (r"\b(?:the|that) (?:(?:frightened|restrained|poisoned|cursed) )?(?:target|creature)\b", "#"),
    )
]
_NOT_ITSELF = {*DAMAGE_TYPES, "target", "creature", "attack", "form", "of", "the"}
_ARTICLE = re.compile(r"\b(?:the|this) (?=([\w'-]+?)(?:'s)?(?![\w'-]))")
_WORD = re.compile(r"[\w'-]+")
_SUBJECT = re.compile(
    r"\bthe (?!target|creature|effect|saving|save|attack|ally|disease|poison|curse|grapple|reduction)"
    r"([\w'-]{1,30}?(?: [\w'-]{1,30}?)??)(?:'s| magically| can| \w{1,20}s)\b"
)


class Sentence(NamedTuple):
    written: str
    plain: str


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower().translate(_TYPESET))


def called(name: str, texts: Iterable[str]) -> str:
    """A monster's name; and if its texts never use that, as after a renaming, the usual subject of those."""
    text = " ".join(texts).lower().translate(_TYPESET)
    subjects = Counter(_SUBJECT.findall(text))
    if {*words_in(name)} & {*words_in(" ".join(subjects))}:
        return name
    usual = tuple(subject.split()[-1] for subject, _ in subjects.most_common(1))
    return " ".join([name, *(subject for subject in subjects if subject.endswith(usual))])


def sentences(text: str, own_words: str) -> Iterator[Sentence]:
    own = set(words_in(own_words)) - _NOT_ITSELF
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFKC", text).splitlines())
    for number, written in enumerate(each for line in lines for each in _BREAK.split(line) if each):
        is_read = number < MOST_SENTENCES and len(written) <= LONGEST_SENTENCE
        plain = _AND.sub(" and ", written.lower()).translate(_TYPESET).rstrip(". ") if is_read else "?"
        plain = _with_monster(plain.replace("@", "?").replace("#", "?"), own)
        for wording, replacement in _REWRITES:
            plain = wording.sub(replacement, plain)
        yield Sentence(written, " ".join(plain.split()))
        if number == MOST_SENTENCES:
            return


def _with_monster(plain: str, own: set[str]) -> str:
    """With `@` for "the" and any run of its own words, the first of which may be only the end of one."""
    kept, done = [], 0
    for found in _ARTICLE.finditer(plain):
        word, end = found[1], found.end(1)
        if word in own or (len(word) > 3 and word not in _NOT_ITSELF and any(each.endswith(word) for each in own)):
            while (more := _WORD.match(plain, end + 1)) and plain[end] == " " and more[0].removesuffix("'s") in own:
                end += 1 + len(more[0].removesuffix("'s"))
            kept += [plain[done : found.start()], "@"]
            done = end
    return "".join(kept) + plain[done:]


@cache
def pattern(template: str) -> re.Pattern[str]:
    """A regular expression that ends with a word. Only <...> captures: a slot's name, or an expression of its own.

    `~` is a few words of no weight, which are passed over, and `%` is `#` or a word for it.
    """
    text = re.sub(r"(?<!\\)\((?!\?)", "(?:", template)
    text = re.sub(r"<([^<>]+)>", lambda slot: f"({_SLOTS.get(slot[1], slot[1])})", text)
    text = text.replace("~", _GAP).replace("%", r"(?:#|it|a (?:\w+ed )?(?:creature|target))")
    return re.compile(f"(?:{text})(?: |$)", re.ASCII)
