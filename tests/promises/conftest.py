from pathlib import Path

import pytest


@pytest.fixture
def pinned(request):
    """Compare lines with those of a file in this folder; with --rewrite, write them there first."""

    def compare(name, lines):
        path = Path(__file__).with_name(name)
        if request.config.getoption("--rewrite"):
            path.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
        hint = "If this is meant, run: python3 start.py test tests/promises --rewrite"
        assert lines == path.read_text("utf-8").splitlines(), hint

    return compare
