"""The board as a part of any pygame loop."""
