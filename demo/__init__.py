"""A window on any battle, its board for your own pygame loop, and pictures. It needs pygame or pygame-ce.

Only the names in `__all__` are promised. The modules are there to be read, and copied from.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from affray.demo.screens.pictures import render
from affray.demo.screens.window import play
from affray.demo.view.view import View

__all__ = ["View", "play", "render"]


def __dir__() -> list[str]:
    return __all__
