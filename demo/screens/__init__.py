"""Whole screens, and where they go: a window, a recording or an array."""
