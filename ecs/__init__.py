"""The components that a creature's esper entity carries."""
