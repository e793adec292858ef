"""The compiled loop, and its two specialised forms."""
