"""Where a scenario's units start, and what is wrong with those places.

layout -> footholds -> zones -> room -> ground
"""

from affray._placement.layout import Layout, layout_of, sides_of

__all__ = ["Layout", "layout_of", "sides_of"]
