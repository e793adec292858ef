import subprocess
import sys

import numpy as np
import pytest

import affray
from affray._extras import require
from affray._seeds import resolve_seed


def test_every_public_name_loads():
    assert set(affray._HOMES) <= set(affray.__all__) <= set(dir(affray))
    assert all(getattr(affray, name) is not None for name in affray.__all__)
    assert not hasattr(affray, "Batle")


def test_importing_loads_no_library():
    code = "import sys, affray, affray._cli; print(*{'numpy', 'esper', 'rich', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


@pytest.mark.parametrize("command", ["run duel --seed 1", "run delve --seed 1 --json", "scenarios"])
def test_a_short_command_loads_nothing_that_it_does_not_need(command):
    slow = {"numpy", "rich", "charset_normalizer", "importlib.metadata", "pydantic.types", "hashlib", "difflib"}
    code = f"import sys, affray._cli; affray._cli.main(sys.argv[1:]); print('loaded:', *{slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code, *command.split()]).split()[-1] == b"loaded:"


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(affray.AffrayError, match=r'Parquet needs pyarrow.*pip install "\.\[parquet\]"'):
        require("pyarrow", "parquet", "Parquet")
    assert require("numpy", "parquet", "Parquet") is np


def test_seeds():
    assert resolve_seed(0) == 0
    assert resolve_seed(np.uint64(2**64 - 1)) == 2**64 - 1
    assert len(str(resolve_seed(None))) <= 10
    for bad in (-1, 2**64, 10**5000, 1.0, "1", True, np.arange(2)):
        with pytest.raises(affray.AffrayError, match="seed must be a whole number"):
            resolve_seed(bad)
