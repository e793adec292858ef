"""The root of the errors that a user can cause."""


class AffrayError(Exception):
    """Bad input or an impossible request. The message names the cause."""
