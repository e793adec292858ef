"""Which affray this is."""

__version__ = "0.2.0"

# A digest of how the bundled scenarios play: builds that share it play the same battles.
# `python3 start.py test tests/promises --rewrite` writes it.
SIGNATURE = "9632f771df822bc3"
