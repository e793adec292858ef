"""Spreadsheets saved as text, with a creature in each row.

rows (the header and the cells) -> columns (what each heading means) -> cells and attacks (values) -> sheet
"""

from affray._formats.sheets.rows import has_header
from affray._formats.sheets.sheet import Sheet

__all__ = ["Sheet", "has_header"]
