"""The SRD's monsters, in 5e-bits' JSON, as ordinary open rules.

records (the file) -> wording (plain sentences) -> reading (clause by clause, with the grammars of attacks, aims,
outcomes and traits, and the asides that do not count) -> effects and features (entries) -> monsters -> bestiary
"""

from affray._srd.bestiary import bestiary
from affray._srd.drafts import Shelf, Source
from affray._srd.records import Record, are_records, read_records

__all__ = ["Record", "Shelf", "Source", "are_records", "bestiary", "read_records"]
