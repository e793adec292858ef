"""A small tactics game on affray's public API, and pictures of battles. It needs pygame or pygame-ce.

Only the names in `__all__` are promised. The modules are there to be read, and copied from.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from affray.demo.screens.pictures import render

__all__ = ["render"]


def __dir__() -> list[str]:
    return __all__
