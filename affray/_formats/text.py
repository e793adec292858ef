"""The text of a file."""

from pathlib import Path

from affray._formats.foreign import by_signature
from affray._spec import limits
from affray._spec.problems import Problem, refusal
from affray._text import decode


def read_text(path: Path, most: int | None = None) -> tuple[str, list[Problem]]:
    """The text of a file of at most so many bytes, and warnings about how it was saved. Raises ScenarioError."""
    file, most = str(path), most or limits.FILE_BYTES
    try:
        with path.open("rb") as stream:
            content = stream.read(most + 1)
    except OSError as error:
        raise refusal(f"cannot be read: {error.strerror}", file=file) from None
    if verdict := by_signature(content):
        raise refusal(f"is not text: it {verdict}", file=file)
    if len(content) > most:
        raise refusal(f"is larger than the limit of {most // 2**20} MiB", file=file)
    try:
        text, warnings = decode(content)
    except ValueError as error:
        raise refusal(str(error), file=file) from None
    return text, [Problem((), warning, file) for warning in warnings]
