"""Records as the entries of a scenario file, each creature with its comment and its own rules after it."""

from collections.abc import Iterator, Sequence

from affray._srd.drafts import Draft, Shelf
from affray._srd.monsters import translate
from affray._srd.records import Record
from affray._toml import comment, entry_text

_FRACTIONS: dict[object, str] = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}


def bestiary(records: Sequence[Record], shelf: Shelf) -> tuple[str, dict[str, list[str]]]:
    """The text, and what each creature drops."""
    drafts = [translate(record, shelf) for record in records]
    blocks = [block for draft in drafts for block in _blocks(draft)]
    blocks += ["\n" + comment("What the monsters share.")] * bool(shelf.entries)
    blocks += (entry_text(*key, entry) for key, entry in sorted(shelf.entries.items()))
    return "\n".join(blocks), {draft.record.index: draft.dropped for draft in drafts}


def _blocks(draft: Draft) -> Iterator[str]:
    record, rating = draft.record, draft.record.challenge_rating
    challenge = _FRACTIONS.get(rating) or str(rating).removesuffix(".0")
    name = " ".join(record.name.split()) or record.index
    notes = [name if rating is None else f"{name}, challenge {challenge}"]
    notes += (f"Dropped: {each}" for each in draft.dropped)
    notes += [f"Does not count in a fight: {', '.join(draft.passed_over)}"] * bool(draft.passed_over)
    yield "\n" + "".join(map(comment, notes)) + entry_text("creatures", record.index, draft.creature)
    yield from (entry_text(*key, entry) for key, entry in draft.entries.items())
