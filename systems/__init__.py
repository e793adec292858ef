"""The systems of a tick, as esper Processors."""
