"""Reading one term of dice, in the spellings that other rollers use."""

import re
from dataclasses import replace

from affray.fastcore.dice.cursor import Cursor
from affray.fastcore.dice.formulas import Sum
from affray.fastcore.dice.terms import NO_FACES, Term
from affray.fastcore.errors import AffrayError

# A letter is never read out of a longer word, such as `damage`, `round` or `wisdom`.
_DICE = re.compile(r"(?P<count>\d+)?\s*(?:df|[dw](?![a-z_])\s*(?P<sides>\d+|%)?)")
_SELECTION = re.compile(r"(?P<which>\s*(?:k[hl]?|d[hl]|-\s*[hl])(?![a-z_])|d(?=\d))(?:\s*(?P<number>\d+))?")
_REROLL = re.compile(r"(?P<mark>r[or]?)(?![a-z_])(?:\s*(?P<test>[<>]=?|==?)?\s*(?P<face>\d+))?")
_EXPLOSION = re.compile(r"(?P<mark>!!?)(?!!|=[^=])(?:(?P<test>[<>]=?)?(?P<face>\d+))?")
_UNCLEAR = re.compile(r"!!?=(?!=)")
_ADVANTAGE = re.compile(r"(?P<which>adv(?:antage)?|dis(?:adv(?:antage)?)?)\b")
_FUDGE_SIDES, _FUDGE_SHIFT = 3, -2


def read_dice(cursor: Cursor) -> Sum | None:
    """The dice that come next, if any do. A Fudge die is a d3 less 2."""
    if (match := cursor.take(_DICE)) is None:
        return None
    fudge = match[0].endswith("f")
    if not (fudge or match["sides"]):
        raise cursor.error("expected the number of sides")
    sides = _FUDGE_SIDES if fudge else 100 if match["sides"] == "%" else int(match["sides"])
    term = _read_modifiers(cursor, Term(int(match["count"] or 1), sides))
    if fudge and not term.is_even:
        raise cursor.error("Fudge dice cannot be rerolled or explode,", match.start())
    dice = read_advantage(cursor, Sum((term,)))
    return dice._replace(constant=_FUDGE_SHIFT * term.kept) if fudge else dice


def read_advantage(cursor: Cursor, total: Sum) -> Sum:
    """If `adv` or `dis` comes next, it goes to the single die that the sum starts with."""
    if (match := cursor.take(_ADVANTAGE)) is None:
        return total
    first = total.terms[0] if total.terms else None
    if not isinstance(first, Term) or first.count != 1:
        advice = "for more, write such as max(2d6, 2d6)"
        raise cursor.error(f"{match['which']} needs a single die, as in d20+5 adv,", match.start(), advice)
    doubled = replace(first, count=2, keep=1 if match["which"].startswith("adv") else -1)
    return total._replace(terms=(doubled, *total.terms[1:]))


def _read_modifiers(cursor: Cursor, term: Term) -> Term:
    ranks, rerolls, explodes = range(term.count), NO_FACES, NO_FACES
    marks: set[str] = set()
    start = cursor.place
    while True:
        if match := cursor.take(_SELECTION, spaced=False):
            ranks = _selected(ranks, match)
        elif match := cursor.take(_REROLL):
            rerolls = _joined(cursor, rerolls, match, term.sides, 1)
            marks.add("ro" if match["mark"] == "ro" else "r")
        elif match := cursor.take(_UNCLEAR, spaced=False):
            advice = "write d6 != 5 to compare, or d6!5 to explode on a 5"
            raise cursor.error("!= could mean two things", match.start(), advice)
        elif match := cursor.take(_EXPLOSION, spaced=False):
            explodes = _joined(cursor, explodes, match, term.sides, term.sides)
            marks.add(match["mark"])
        else:
            break
    if marks >= {"r", "ro"}:
        raise cursor.error("a term cannot have both r and ro,", start)
    if "!" in marks and len(ranks) < term.count:
        advice = "write !! to add each explosion to the die that it came from"
        raise cursor.error("exploding dice cannot be kept or dropped one by one", start, advice)
    keep = 0 if len(ranks) == term.count else len(ranks) if ranks.start else -len(ranks)
    skip = term.count - ranks.stop if keep > 0 else 0
    return Term(term.count, term.sides, keep, 1, skip, rerolls, "ro" in marks and bool(rerolls), explodes)


def _selected(ranks: range, match: re.Match[str]) -> range:
    """Those of the dice that are left after keeping or dropping some."""
    which, number = match["which"].strip(), int(match["number"] or 1)
    keeps = which.startswith("k")
    left = number if keeps else len(ranks) - number
    if not 1 <= left <= len(ranks):
        raise AffrayError(f"cannot {'keep' if keeps else 'drop'} {number:,} of {len(ranks):,} dice")
    return ranks[:left] if which.endswith("l" if keeps else "h") else ranks[-left:]


def _joined(cursor: Cursor, faces: range, match: re.Match[str], sides: int, usual: int) -> range:
    """With the faces that a modifier names."""
    face = int(match["face"] or usual)
    ends = {"<": (1, face - 1), "<=": (1, face), ">": (face + 1, sides), ">=": (face, sides)}
    low, high = ends.get(match["test"], (face, face))
    more = range(max(low, 1), min(high, sides) + 1)
    if not (faces and more):
        return faces or more or NO_FACES
    if more.start > faces.stop or faces.start > more.stop:
        raise cursor.error("the faces must lie side by side, as in r1r2,", match.start())
    return range(min(faces.start, more.start), max(faces.stop, more.stop))
