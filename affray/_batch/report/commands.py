"""The battles to watch, and the commands that fight them again."""

import json
import os
import re
import shlex

from affray._batch.origin import Origin
from affray._batch.report.blocks import Code
from affray._batch.statistics.summary import Simulation
from affray._scenario import files
from affray._scenario.overrides import parse_value
from affray._spec.problems import KeyPath
from affray.spec import Scenario

UNSAVED = "scenario.json"  # What commands call a scenario that has no file.
UNTYPED = "FILE.py:FUNCTION"  # And a bot or policy that --ai cannot name.

_BARE_KEY = re.compile(r"[\w-]+")


def battles_to_watch(result: Simulation) -> list[Code]:
    """Shell commands; or Python, if only that can call the `setup`."""
    notable = {**result.notable, **{f"best for {name}": team.best_battle for name, team in result.teams.items()}}
    origin = result._origin
    if origin.setup:
        start = f"battle = affray.Battle(result.scenario, seed={result.seed}, battle="
        bots = {team: ai.removesuffix("()").rpartition(":")[2] for team, ai in origin.ais.items() if _is_python(ai)}
        steps = [*(f"battle.set_ai({team!r}, {bot})" for team, bot in bots.items()), f"{origin.setup}(battle)"]
        return [Code(label, f"{start}{n}); {'; '.join(steps)}; print(battle.run())") for label, n in notable.items()]
    command = " ".join(map(shell_word, ["affray", "run", *_arguments(origin), "--seed", str(result.seed)]))
    return [Code(label, f"{command} --battle {number}") for label, number in notable.items()]


def source_of(scenario: Scenario) -> str | None:
    """Its bundled name, or the path that it was loaded by. None if it was made in Python."""
    file: str = scenario._document.file if scenario._document else ""
    for name, path in files.bundled().items():
        if file == str(path) and not os.path.isfile(name):
            return name
    return os.path.join(os.curdir, file) if file.startswith(("-", "~")) else file or None


def includes_of(scenario: Scenario) -> list[str]:
    """The other files that some of its keys come from."""
    if not (document := scenario._document):
        return []
    names = {str(path): name for name, path in (files.bundled() | files.rule_sets()).items()}
    others = sorted(set(document.origins.values()) - {"", document.file, document.changed_file})
    return [names.get(file, file) for file in others]


def overrides_of(scenario: Scenario) -> list[str]:
    """Each as --set takes it, however it was given."""
    changes = scenario._document.changes if scenario._document else ()
    return [f"{_path(path)}={_value(value)}" for path, value in changes]


def shell_word(word: str) -> str:
    """Quoted for a POSIX shell, with nothing in it that a terminal or a page would hide."""
    if word.isprintable():
        return shlex.quote(word)
    escaped = (
        each if each.isprintable() and each not in "'\\" else "".join(f"\\{byte:03o}" for byte in os.fsencode(each))
        for each in word
    )
    return f"$'{''.join(escaped)}'"


def _is_python(ai: str) -> bool:
    """For an AI in its `typed_form`."""
    return ai.endswith("()") or ai.partition(":")[2].replace(".", "_").isidentifier()


def _arguments(origin: Origin) -> list[str]:
    source = source_of(origin.scenario)
    options = [("--set", each) for each in overrides_of(origin.scenario)] if source else []
    options += [("--ai", f"{team}={UNTYPED if ai.endswith('()') else ai}") for team, ai in origin.ais.items()]
    words = [source or UNSAVED]
    for flag, value in options:
        words += [f"{flag}={value}"] if value.startswith("-") else [flag, value]
    return words


def _path(path: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{_key(key)}" for key in path).removeprefix(".")


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else f"'{key}'" if '"' in key and "'" not in key else f'"{key}"'


def _value(value: object) -> str:
    if isinstance(value, str) and value.isprintable() and parse_value(value) == value:
        return value
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)
