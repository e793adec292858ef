import re
from pathlib import Path

import pytest

import affray
from affray import spec
from affray._scenario import stock

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("block", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL), ids=lambda block: block[:20])
def test_its_files_load(block, write):
    assert affray.load(write(block)).warnings == ()


@pytest.mark.parametrize("name", [name for name in spec.__all__ if hasattr(getattr(spec, name), "model_fields")])
def test_it_lists_every_key(name):
    if shared := {"AbilityArea": "Area", "SavedEffect": "Effect"}.get(name):
        assert getattr(spec, name).model_fields.keys() <= getattr(spec, shared).model_fields.keys()
        name = shared
    section = MANUAL.split(f"(`{name}`)\n")[1].split("\n##")[0]
    assert set(re.findall(r"^\| `(\w+)`", section, re.MULTILINE)) == getattr(spec, name).model_fields.keys() - {"meta"}


def test_it_lists_the_stock():
    for section in filter(stock.tables, stock.SECTIONS):
        assert f"| {section} | {', '.join(stock.tables(section))} |" in MANUAL
