import json
import tomllib

import pytest

import affray
from affray._imports import convert

DUMMY = {"hp": 1000, "ac": 10, "speed": 0, "action_points": 0, "reaction_points": 0}


def features(texts):
    return [{"name": name, **({"desc": each} if isinstance(each, str) else each)} for name, each in texts.items()]


@pytest.fixture
def record():
    """That of an invented monster, whose traits and actions are given as texts by name."""

    def record(traits=(), actions=(), legendary=(), reactions=(), **fields):
        lists = {
            "special_abilities": traits,
            "actions": actions,
            "legendary_actions": legendary,
            "reactions": reactions,
        }
        return {
            **{"index": "grue", "name": "Cave Grue", "size": "Medium", "type": "monstrosity"},
            **{"armor_class": [{"type": "natural", "value": 12}], "hit_points": 40, "speed": {"walk": "30 ft."}},
            **dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10),
            **{key: features(dict(texts)) for key, texts in lists.items()},
            **fields,
        }

    return record


class Imported:
    def __init__(self, folder, records):
        (folder / "monsters.json").write_text(json.dumps(records), "utf-8")
        converted = convert(folder / "monsters.json")
        self.text, self.dropped = converted.text, converted.dropped["grue"]
        self.table = tomllib.loads(self.text)
        self.creature = self.table["creatures"]["grue"]
        self.folder = folder

    def against(self, rows="..", foes=1, grues=1, changes=(), **dummy):
        """A scenario in which it faces dummies, with whatever keys they are given."""
        (self.folder / "bestiary.toml").write_text(self.text, "utf-8")
        teams = {"a": {"units": {"grue": grues}}, "b": {"units": {"dummy": foes}}}
        fight = {
            "include": "bestiary.toml",
            "map": {"rows": rows},
            "creatures": {"dummy": DUMMY | dummy},
            "teams": teams,
        }
        (self.folder / "fight.json").write_text(json.dumps(fight | {"rules": {"max_rounds": 6}}), "utf-8")
        return affray.load(self.folder / "fight.json", dict(changes))

    def events(self, kind, seeds=1, **keys):
        """Those of one sort, in some battles of `against`."""
        scenario, found = self.against(**keys), []
        for seed in range(seeds):
            battle = affray.Battle(scenario, seed=seed, events=True)
            battle.run()
            found += (each for each in battle.drain() if isinstance(each, kind))
        return found


@pytest.fixture
def imported(record, tmp_path):
    return lambda **keys: Imported(tmp_path, [record(**keys)])
