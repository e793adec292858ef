import json
from pathlib import Path

import pytest

import affray
from affray._cli import main
from affray._scenario.schema import json_schema


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_scenarios(capsys):
    assert main(["scenarios", "--json"]) == 0
    listing = json.loads(capsys.readouterr().out)["scenarios"]
    assert tuple(listing) == affray.bundled_scenarios() and listing["duel"]["units"] == 2
    assert main(["scenarios"]) == 0
    assert listing["ford"]["description"] in capsys.readouterr().out


@pytest.mark.parametrize(
    "words, file, source",
    [
        (["mine"], "mine.toml", "duel"),
        (["ford"], "ford.toml", "ford"),
        (["a.json", "--from", "Crypt"], "a.json", "crypt"),
    ],
)
def test_new(words, file, source):
    assert main(["new", *words]) == 0
    assert affray.load(file) == affray.load(source)


@pytest.mark.parametrize(
    "words, cause",
    [
        (["mine"], "already exists"),
        (["a", "--from", "frod"], 'did you mean "ford"?'),
        (["gone/a.toml"], "No such file"),
        (["."], "not the name of a file"),
    ],
)
def test_new_refuses(words, cause, capsys):
    Path("mine.toml").write_text("my work")
    assert main(["new", *words]) == 2
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in Path().iterdir()] == ["my work"]


def test_schema(capsys):
    assert main(["schema"]) == 0
    assert json.loads(capsys.readouterr().out) == json_schema()
