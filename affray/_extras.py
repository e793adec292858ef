"""Optional libraries, imported when a feature first needs them."""

from importlib import import_module
from types import ModuleType

from affray.fastcore.errors import AffrayError


class MissingExtraError(AffrayError, ImportError):
    """A feature needs a library that is not installed."""


def require(module: str, extra: str, purpose: str) -> ModuleType:
    """Import `module`, or raise an AffrayError that says how to install the `extra` which `purpose` needs."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs {module.partition('.')[0]} ({error}). "
            f'Install the {extra} extra: in affray\'s source folder, run pip install ".[{extra}]"'
        ) from error
